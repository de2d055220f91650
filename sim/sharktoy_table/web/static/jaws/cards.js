// The cards on the table, what each player holds, and who the players are.

import { capital, html, icon } from "../common/dom.js";
import { counted, nameOf, placeName, rolesOf, tables } from "./words.js";

const cardShape = (kind, title, ...lines) =>
  html(
    "li",
    { class: `card ${kind}` },
    html("b", {}, title),
    lines.filter(Boolean).map((line) => html("span", {}, line)),
  );

function card(id, kind, copies = 1) {
  const { name, note } = tables.cards[id];
  return cardShape(kind, copies > 1 ? `${name} ×${copies}` : name, note);
}

const spread = (cards) => cards.length > 0 && html("ul", { class: "plain spread" }, cards);

function hand(title, ids, kind) {
  const cards = [...new Set(ids)].map((id) =>
    card(id, kind, ids.filter((other) => other === id).length),
  );
  return cards.length > 0 && [html("h4", {}, title), spread(cards)];
}

function island(view) {
  const member = ([who, { at, barrels }]) =>
    html("li", {}, icon(who), ` ${capital(who)}: ${placeName(at)}, ${counted(barrels, "barrel")}`);
  return [
    hand("This round's event", view.event_card ? [view.event_card] : [], "event"),
    hand("Your power this round", view.power ? [view.power] : [], "secret"),
    html("ul", { class: "plain" }, Object.entries(view.crew).map(member)),
    html("p", {}, `The shark has played ${counted(view.power_rounds.length, "power")}.`),
  ];
}

function boat({ view, moves }) {
  const member = ([who, held]) => [
    hand(`${capital(who)}'s gear`, held.gear, "gear"),
    held.target && html("p", {}, `Aimed the ${nameOf(held.weapon)} at ${placeName(held.target)}.`),
  ];
  return [
    hand("The shark plays", view.ability ? [view.ability] : [], "secret"),
    hand("Attached to the shark", view.attached, "gear"),
    view.hand
      ? hand("Your secret cards", view.hand, "secret")
      : html(
          "p",
          {},
          `The shark holds ${counted(view.ability_count, "card")}${view.ability_played && !view.ability ? ", and has played one face down" : ""}.`,
        ),
    !moves.length && hand("To share out", view.unshared, "gear"), // Else they are the moves.
    Object.entries(view.crew).map(member),
  ];
}

export function drawPlayers({ people, seats }) {
  const person = (one) =>
    html(
      "li",
      {},
      `${rolesOf(one)}: `,
      html("bdi", {}, one.name),
      !one.seated && " (not here yet)",
      one.invited_again && html("b", {}, " (this seat was given a new link)"),
    );
  const bots = Object.entries(seats).filter(([, player]) => player !== "person");
  const bot = ([role, level]) => html("li", {}, `${capital(role)}: ${level} bot`);
  return html("ul", { class: "plain small" }, people.map(person), bots.map(bot));
}

export const drawCards = (screen) => (screen.view.act === 1 ? island(screen.view) : boat(screen));
