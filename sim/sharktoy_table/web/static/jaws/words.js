// The words and pictures for things that the engine names by id.

import { capital, listed } from "../common/dom.js";

/** The engine's cards, places and numbers. main.js fills it before anything is drawn. */
export const tables = {};

export const nameOf = (id) => tables.cards[id]?.name ?? capital(id);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const diceWords = (count) => (count === 1 ? "1 die" : `${count} dice`);
export const when = ({ act, round }) => `Act ${act}, ${round ? `round ${round}` : "setting up"}`;
export const rolesOf = (person) => listed(person.roles.map(capital));

export const placeName = (place) =>
  place in tables.names
    ? `${tables.names[place]}${place === "shop" ? "" : ` (${place})`}`
    : place.replace("boat", "deck").replace("-", " ");

/** The whole move, such as "Quint: Launch, south beach (S)". */
export function sentence(move) {
  const verb = { target: "Aim the ", take: "Take ", power: "Play " }[move.verb] ?? "";
  const ability = move.verb === "surface" && move.card ? ` with ${nameOf(move.card)}` : "";
  const who = move.who && `${capital(move.who)}: `;
  const place = move.place && move.verb !== "attack" ? `, ${placeName(move.place)}` : "";
  return `${who}${verb}${move.label}${ability}${place}`;
}
