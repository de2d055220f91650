// Small things that the seat's panels share.

import { byId, figure, html, svg } from "../common/dom.js";
import { tables } from "../jaws/words.js";

/** The engine's cards, places and numbers. @type {Record<string, any>} */
export const facts = tables;

/** An element that the page is known to have. @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (byId(id));

/**
 * `key` lets the keyboard's focus find the button again after the page is drawn anew.
 * @param {string} key
 * @param {() => void} click
 * @param {Record<string, unknown>} attributes
 * @param {...unknown} content
 */
export const button = (key, click, attributes, ...content) =>
  html("button", { "data-key": key, click, ...attributes }, content);

/** Where a die shows its hits. @type {[number, number][][]} */
const PIPS = [
  [],
  [[0, 0]],
  [
    [-11, -11],
    [11, 11],
  ],
];

/** @param {number} hits */
const die = (hits) =>
  svg(
    "svg",
    { class: "die", viewBox: "-32 -32 64 64", role: "img", "aria-label": `a die with ${hits}` },
    svg("rect", { x: -29, y: -29, width: 58, height: 58, rx: 12 }),
    PIPS[hits].map((at) => figure("hit", at, hits === 1 ? 0.75 : 0.52)),
  );

/** @param {number[]} faces */
export const dice = (faces) => faces.length > 0 && html("span", { class: "dice" }, faces.map(die));
