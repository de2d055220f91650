// Draws either board, with what goes over it: marks, sliding pieces, and pieces to tap.

import { fill, svg } from "../common/dom.js";
import { BOAT_BOX, drawBoat, onTheBoat } from "../jaws/boat.js";
import { drawIsland, drawRoute, ISLAND_BOX, onTheIsland } from "../jaws/island.js";
import { part } from "./parts.js";

/**
 * @import { Beat, Board, Move } from "./types.js"
 *
 * @typedef {object} Taps
 * @property {Map<string, Move>} onMap
 * @property {(move: Move) => void} play
 * @property {(place: string) => void} [miss] A space that is not lit was tapped.
 * @property {string} [suggested]
 */

const MOVERS = ["brody", "quint", "hooper", "shark"];
const SLIDE = { duration: 450, easing: "ease-in-out" };
const PIECE_RADIUS = 34;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Taps} */
export const NO_TAPS = { onMap: new Map(), play() {} };

/** @param {string} who */
function find(who) {
  const piece = part("map").querySelector(`.piece.${who}, .piece.${who}-afloat`);
  const at = piece instanceof SVGGElement && piece.transform.baseVal.getItem(0).matrix;
  return at ? { piece, x: at.e, y: at.f } : null;
}

/**
 * @param {string} box
 * @param {unknown} drawing
 */
function show(box, drawing) {
  const map = part("map");
  const before = map.getAttribute("viewBox") === box && !calm.matches ? MOVERS.map(find) : [];
  const [, , width, height] = box.split(" ").map(Number);
  map.setAttribute("viewBox", box);
  part("sea").style.setProperty("--shape", `${width / height}`);
  fill(map, drawing);
  before.forEach((old, index) => {
    const now = find(MOVERS[index]);
    if (!old || !now || (old.x === now.x && old.y === now.y)) return;
    now.piece.animate({ translate: [`${old.x - now.x}px ${old.y - now.y}px`, "0 0"] }, SLIDE);
  });
}

/**
 * @param {Board} board
 * @param {string[]} maybe Where to put the hint map's fins.
 * @param {Taps} taps
 */
export function showBoard(board, maybe, taps) {
  if (board.view.act === 1) show(ISLAND_BOX, drawIsland(board.view, maybe, taps));
  else show(BOAT_BOX, drawBoat(board, taps));
}

/**
 * @param {object[]} route
 * @param {number} turn
 */
export const showRoute = (route, turn) => show(ISLAND_BOX, drawRoute(route, turn));

/** Rings the places that a beat speaks of. @param {Beat} beat */
export function mark({ places, board, by, kind }) {
  const ashore = by === "brody" && ["move", "pickup", "drop"].includes(kind);
  for (const place of new Set(places)) {
    const [cx, cy] = board.view.act === 1 ? onTheIsland(place, ashore) : onTheBoat(place);
    part("map").append(svg("circle", { class: "mark", cx, cy, r: ashore ? 52 : 72 }));
  }
}

/**
 * Lets a piece take a tap before the space under it. A button does the same for the keyboard.
 * @param {string} who
 * @param {() => void} click
 */
export function makeTappable(who, click) {
  const at = find(who);
  if (!at) return;
  const shape = { cx: at.x, cy: at.y, r: PIECE_RADIUS };
  part("map").append(svg("circle", { class: "handle", "data-piece": who, ...shape, click }));
}

/** @param {string} who */
export const ring = (who) =>
  find(who)?.piece.prepend(svg("circle", { class: "chosen", r: PIECE_RADIUS + 2 }));
