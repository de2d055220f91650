// The buttons under the prompt: tools, moves that need no place, and lists of cards.

import { html, icon } from "../common/dom.js";
import { ABILITIES, POWERS } from "./choices.js";
import { button, dice, facts } from "./parts.js";

/**
 * @import { Choices, Picked } from "./choices.js"
 * @import { Move } from "./types.js"
 *
 * @typedef {object} Hands
 * @property {(move: Move) => void} play
 * @property {(change: Partial<Picked>) => void} pick
 * @property {(words: string) => void} explain
 * @property {string} suggested
 * @property {string} ability
 */

const MOST_CARDS_UNDER_THE_BOARD = 4;
const CARDS = ["draw", "take", "power"];

/** Whether there are so many cards to pick from that on a phone they take the board's place. */
export function isAList(/** @type {Choices} */ { tool, buttons, abilities }) {
  const cards = tool === ABILITIES ? abilities : buttons.filter(({ verb }) => CARDS.includes(verb));
  return cards.length > MOST_CARDS_UNDER_THE_BOARD;
}

/** @param {{label: string, note?: string, icon?: string}} words */
const face = ({ label, note, icon: figure }) => [
  html("span", {}, figure && icon(figure), label),
  note && html("small", {}, note),
];

/**
 * @param {Move} move
 * @param {Hands} hands
 */
function moveButton(move, { play, explain, suggested }) {
  if (!move.text) {
    return button(
      move.label,
      () => explain(move.hint),
      { class: `spent ${move.verb}` },
      face(move),
    );
  }
  const attributes = {
    class: `move ${move.verb}${move.text === suggested ? " suggested" : ""}`,
    "data-move": move.text,
    "aria-label": move.dice.length ? move.label : null,
  };
  const shown = move.dice.length ? [move.verb === "reroll" && "↻", dice(move.dice)] : face(move);
  return button(move.text, () => play(move), attributes, shown);
}

/**
 * @param {Move[]} moves All that one tool can do.
 * @param {Choices} choices
 * @param {Hands} hands
 */
function toolButton(moves, choices, hands) {
  const [first] = moves;
  const { tool } = first;
  // With no more than two beaches to close, each is a button of its own.
  if (tool === "close" && moves.length <= 2) {
    return moves.map((move) => moveButton({ ...move, label: `Close ${move.place}` }, hands));
  }
  const pressed = tool === choices.tool;
  const words = tool === POWERS ? { label: "Powers", note: "each works once" } : first;
  const click = () => hands.pick({ tool: pressed && !choices.aiming ? "" : tool });
  return button(`tool ${tool}`, click, { "aria-pressed": pressed }, face(words));
}

/**
 * @param {Choices} choices
 * @param {Hands} hands
 */
function abilityList({ abilities }, { pick, ability }) {
  return abilities.map((card) =>
    button(
      `ability ${card}`,
      () => pick({ tool: "", ability: card }),
      { class: "power", "aria-pressed": card === ability },
      face({ label: facts.cards[card]?.name ?? "No card", note: facts.cards[card]?.note }),
    ),
  );
}

/**
 * @param {Choices} choices
 * @param {Hands} hands
 */
function abilityButton({ abilities }, { pick, ability }) {
  const words = ability
    ? { label: `With ${facts.cards[ability].name}`, note: "uses it up; tap to change" }
    : { label: "Add a card", note: "each works once" };
  const open = () => pick({ tool: ABILITIES });
  const attributes = { class: "power wide", "aria-pressed": Boolean(ability) };
  return abilities.length > 1 && button(`tool ${ABILITIES}`, open, attributes, face(words));
}

/**
 * @param {Choices} choices
 * @param {Hands} hands
 */
export function drawControls(choices, hands) {
  if (choices.tool === ABILITIES) return abilityList(choices, hands);
  const buttons = choices.buttons.map((move) => moveButton(move, hands));
  if (choices.tool === POWERS) {
    return [buttons, button("back", () => hands.pick({ tool: "" }), { class: "wide" }, "Not now")];
  }
  const tools = choices.tools.map((moves) => toolButton(moves, choices, hands));
  // Whatever ends a turn comes last, so that it is always in the same corner.
  const ends = choices.buttons.map(({ verb }) => ["end", "pass"].includes(verb));
  return [
    abilityButton(choices, hands),
    tools,
    buttons.filter((_, index) => !ends[index]),
    buttons.filter((_, index) => ends[index]),
  ];
}
