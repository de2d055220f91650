// The big button. The toy is told when it goes down and up, and itself tells a tap from a hold.

import { capital, figure, fill, setText, svg } from "../common/dom.js";
import { picture } from "./pictures.js";

const WORDS = {
  ready: "Start",
  dark: "Wake up",
  paused: "Go on",
  check: "Go on",
  menu: "Yes!",
};

function label({ phase, result, rolled_by_hand, may_roll }) {
  if (phase === "result" && result) return result.winner ? `${capital(result.winner)} wins!` : "A tie";
  if (phase === "ready" && result) return "Again!";
  if (phase === "countdown") return "Ready…";
  if (phase === "chase" && !rolled_by_hand) return "";
  return may_roll ? "Roll!" : (WORDS[phase] ?? "Wait");
}

const die = (colour, index) =>
  svg(
    "g",
    { transform: `translate(${index ? 54 : -54}) rotate(${index ? 9 : -9})` },
    svg(
      "g",
      { class: `tumbling ${colour}` },
      svg("rect", {
        class: "die",
        x: -43,
        y: -43,
        width: 86,
        height: 86,
        rx: 18,
        fill: "currentColor",
      }),
      figure(`shape-${colour}`, [0, 0], 1.25, { fill: "#17204d" }),
    ),
  );

function face({ phase, call, result, countdown }) {
  if (countdown) return svg("text", { class: "count", y: 42 }, String(countdown));
  if (result?.winner)
    return [picture("trophy", [-52, 2], 1.7), picture(`fish-${result.winner}`, [46, 2], 1.7)];
  if (result) return picture("shark", [0, 8], 2.2);
  if (phase === "chase") return (call ?? ["green", "red"]).map(die);
  return picture("play", [0, 6], 1.9);
}

/** Wires `button` up, and returns the function that shows a state of the toy on it. */
export function makeDice(button, send) {
  function press(down) {
    if (down === button.classList.contains("down")) return;
    button.classList.toggle("down", down);
    send({ type: down ? "down" : "up" });
  }

  function onKey(event) {
    // Space is the big button wherever the focus is. Enter is left to the other controls.
    const unclaimed = event.target === button || event.target === document.body;
    const ours = event.key === " " || (event.key === "Enter" && unclaimed);
    if (!ours || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (!event.repeat) press(event.type === "keydown");
  }

  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    press(true);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    button.addEventListener(name, () => press(false));
  }
  // A screen reader or a switch clicks, with no pointer and no key.
  button.addEventListener("click", (event) => event.detail === 0 && send({ type: "tap" }));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("keydown", onKey);
  addEventListener("keyup", onKey);
  addEventListener("blur", () => press(false));

  let shownFace = null;
  return (toy) => {
    const words = label(toy);
    button.dataset.phase = toy.phase;
    button.classList.toggle("waiting", !(toy.may_roll || toy.phase in WORDS));
    button.ariaLabel = words || "Hold to pause";
    setText(button.querySelector("span"), words);
    const wanted = JSON.stringify([toy.phase === "chase", toy.calls, toy.result, toy.countdown]);
    if (wanted !== shownFace) fill(button.querySelector("svg"), face(toy));
    shownFace = wanted;
  };
}
