// What is always in sight: the score, each member's state, and the three options.

import { capital, html, icon, times } from "../common/dom.js";
import { diceWords } from "../jaws/words.js";
import { button, facts } from "./parts.js";

/** @import { Board, View } from "./types.js" */

/**
 * @param {number} count
 * @param {number} most
 */
const pips = (count, most) =>
  html(
    "span",
    { class: "pips" },
    times(most, (/** @type {number} */ index) => html("i", { class: index < count ? "full" : "" })),
  );

/**
 * @param {string} figure
 * @param {string} words
 * @param {number} count
 * @param {number} most
 */
const meter = (figure, words, count, most) =>
  html(
    "div",
    { class: "meter" },
    icon(figure),
    html("span", {}, `${words} ${count} of ${most}`, pips(count, most)),
  );

/** @param {View} view */
export function drawScore(view) {
  if (view.act === 1) {
    return [
      meter("swimmer", "Eaten", view.eaten, view.rules.swimmers_to_win),
      meter("barrel", "Barrel hits", view.barrels_attached, view.rules.barrels_to_win),
    ];
  }
  const tiles = Object.values(view.tiles);
  return [
    meter("shark", "Wounds", view.shark_wounds, facts.shark_wounds),
    meter("hit", "Sunk", tiles.filter((tile) => tile === "destroyed").length, tiles.length),
  ];
}

/**
 * @param {View} view
 * @param {string} who
 */
function stateOf(view, who) {
  const { actions_left: actions, barrels, wounds, out, gear } = view.crew[who];
  if (view.step === "share") return html("small", {}, `${gear.length} cards`);
  if (view.act === 2) {
    const words = out ? "is out" : `wounds ${wounds}/${facts.crew_wounds}`;
    return [html("small", {}, words), pips(wounds, facts.crew_wounds)];
  }
  const turn = view.waiting.includes(who) ? `${actions} left` : "done";
  const held = barrels > 0 && [
    icon("barrel"),
    barrels,
    html("span", { class: "unseen" }, "barrels"),
  ];
  return html("small", {}, view.step === "crew" && turn, held);
}

/**
 * @param {View} view
 * @param {{members: string[], who: string}} choices Those who can be chosen, and who is.
 * @param {(who: string) => void} choose
 */
export const drawCrew = (view, { members, who: chosen }, choose) =>
  Object.keys(view.crew).map((who) => {
    const content = [icon(who), html("span", {}, html("b", {}, capital(who)), stateOf(view, who))];
    const attributes = { class: `member${view.crew[who].out ? " out" : ""}`, "data-who": who };
    if (!members.includes(who)) return html("div", attributes, content);
    const pressed = { "aria-pressed": who === chosen };
    return button(`who ${who}`, () => choose(who), { ...attributes, ...pressed }, content);
  });

/** @param {Board} board */
export const drawOptions = ({ view, options }) =>
  Object.entries(options).map(([letter, { evade, dice, shake_off: shakes }]) => {
    const passedOver = letter === view.ruled_out || (view.option && letter !== view.option);
    return html(
      "li",
      { class: letter === view.option ? "chosen" : passedOver ? "passed-over" : "" },
      html("b", {}, letter),
      html("span", {}, `evade ${evade}`, html("br"), diceWords(dice), shakes && ", shakes"),
      letter === view.ruled_out && html("span", { class: "unseen" }, "not this one"),
    );
  });
