// The grown-up's controls: pausing, starting anew, and the choice of game.

import { fill, html } from "../common/dom.js";
import { badge } from "./pictures.js";

/**
 * @typedef {{ name: string, title: string, about: string, picture: string }} Mode
 * @typedef {object} Toy
 * @property {string} phase
 * @property {string} mode
 * @property {Mode[]} modes
 * @property {boolean} playing A game has begun, and has no result yet.
 * @property {boolean} owned The children tap their own fish.
 * @property {boolean} may_own This mode leaves that to them.
 * @property {Record<string, number>} tally
 */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Wires the controls up, and returns the function that shows a state of the toy on them.
 * @param {(message: object) => void} send
 */
export function makeChoices(send) {
  const dialog = /** @type {HTMLDialogElement} */ (element("choices"));
  const owned = /** @type {HTMLInputElement} */ (element("owned"));
  for (const type of ["pause", "anew", "regroup", "clear"]) {
    element(type).addEventListener("click", () => send({ type }));
  }
  element("choose").addEventListener("click", () => dialog.showModal());
  for (const id of ["regroup", "done"]) element(id).addEventListener("click", () => dialog.close());
  owned.addEventListener("change", () => send({ type: "own", owned: owned.checked }));

  /** @param {Mode} mode */
  const row = ({ name, title, about, picture }) =>
    html(
      "button",
      { "data-mode": name, click: () => send({ type: "mode", mode: name }) },
      badge(picture),
      html("span", {}, title, html("small", {}, about)),
    );

  let shown = "";
  /** @param {Toy} toy */
  function showModes({ mode, modes }) {
    const list = element("modes");
    if (list.children.length !== modes.length) fill(list, modes.map(row));
    for (const [index, { name, title, picture }] of modes.entries()) {
      list.children[index].setAttribute("aria-pressed", String(name === mode));
      if (name !== mode) continue;
      fill(element("choose"), badge(picture), html("span", { class: "unseen" }, "Game: "), title);
    }
    shown = mode;
  }

  /** @param {Toy} toy */
  return (toy) => {
    if (toy.mode !== shown) showModes(toy);
    const running = toy.phase === "chase" || toy.phase === "countdown";
    const busy = toy.playing || toy.phase === "menu";
    element("home").hidden = running; // A stray slap must not leave the page.
    element("pause").hidden = !running;
    element("anew").hidden = running || !busy;
    element("choose").hidden = busy;
    element("clear").hidden = Object.keys(toy.tally).length === 0;
    owned.checked = toy.owned;
    owned.disabled = !toy.may_own;
  };
}
