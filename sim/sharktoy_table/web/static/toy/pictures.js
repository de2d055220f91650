// The figures that only the toy's page has.

import { figure, svg } from "../common/dom.js";

const OWN = ["hand", "die", "whistle", "crown", "play", "join"];

/**
 * A figure from either sheet, to place in a drawing.
 * @param {string} name
 * @param {[number, number]} at
 */
export const picture = (name, at = [0, 0], scale = 1) =>
  figure(name, at, scale, OWN.includes(name) ? { href: `/toy/art.svg#${name}` } : {});

/**
 * A figure in a box of its own, whose name is also its class.
 * @param {string} name
 */
export const badge = (name) =>
  svg(
    "svg",
    { class: `icon ${name}`, viewBox: "-33 -33 66 66", "aria-hidden": true },
    picture(name),
  );
