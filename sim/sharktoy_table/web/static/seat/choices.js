// Sorts the moves that the server sent by what the player has picked: a member, a tool, a card.

/**
 * @import { Move, Screen } from "./types.js"
 * @typedef {{who: string, tool: string, ability: string}} Picked
 * @typedef {ReturnType<typeof choices>} Choices
 */

/** Tools that open a list of cards. Any other is finished by tapping a place. */
export const POWERS = "power";
export const ABILITIES = "ability";

/** @template T @param {T[]} values */
const unique = (values) => [...new Set(values)];

/**
 * The weapon to offer first: one that can reach a fin, and the earliest of those, which is free.
 * @param {Move[]} aims
 * @param {Screen} screen
 */
function firstWeapon(aims, { options, view }) {
  const open = Object.entries(options).filter(([letter]) => letter !== view.ruled_out);
  const useful = aims.find(({ place }) => open.some(([, option]) => option.place === place));
  return (useful ?? aims[0])?.tool ?? "";
}

/**
 * @param {Screen} screen
 * @param {Picked} picked
 */
export function choices(screen, picked) {
  const members = unique(screen.moves.map(({ who }) => who).filter(Boolean));
  // Gear can be given to anyone, so a player's own members come before the rest.
  const usual = [screen.view.active, ...screen.roles, ...members].find((one) =>
    members.includes(one),
  );
  const who = members.includes(picked.who) ? picked.who : (usual ?? "");
  const all = [...screen.moves, ...screen.out_of_reach];
  const abilities = unique(all.filter(({ verb }) => verb === "surface").map(({ card }) => card));
  const open = all.filter(
    (move) =>
      (!move.who || move.who === who) && (move.verb !== "surface" || move.card === picked.ability),
  );

  const aims = open.filter(({ verb }) => verb === "target");
  const tool = picked.tool || firstWeapon(aims, screen);
  const aiming = aims.some((aim) => aim.tool === tool);
  // An aim goes to the water and a step to a deck, so both can be lit and no tap is in doubt.
  const inHand = open.filter((move) => move.tool === tool || (aiming && !move.tool));
  const onMap = new Map(inHand.filter(({ place }) => place).map((move) => [move.place, move]));

  // A fin can be tapped too, unless another lies in the same water.
  const fins = inHand.filter(({ target }) => target in screen.options);
  const waterOf = (/** @type {Move} */ { target }) => screen.options[target].place;
  for (const fin of fins) {
    if (!fins.some((other) => other !== fin && waterOf(other) === waterOf(fin))) {
      onMap.set(waterOf(fin), fin);
    }
  }

  const tools = unique([...aims, ...open].map((move) => move.tool).filter(Boolean)).map((name) =>
    open.filter((move) => move.tool === name),
  );
  const buttons = open.filter((move) => !move.place && move.tool === (tool === POWERS ? tool : ""));
  return { members, who, tool, tools, aiming, abilities, buttons, onMap };
}
