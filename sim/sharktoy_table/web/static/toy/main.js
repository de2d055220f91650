// The toy's page: sends presses to the simulated toy, and shows what it does.

import { connect } from "../common/connection.js";
import { byId, setText } from "../common/dom.js";
import { makeChoices } from "./choices.js";
import { makeDice } from "./dice.js";
import { keep, kept } from "./kept.js";
import { COLOURS, makeLamps } from "./lamps.js";
import { Pond } from "./pond.js";
import { Voice } from "./voice.js";

let keys = {};

const { send } = connect("/api/toy", {
  greeting: () => ({ kept: kept() }),
  onMessage: (message) => message.type === "toy" && show(message),
});
const swim = (colour) => send({ type: "swim", colour });

const pond = new Pond(byId("pond"), swim);
const showLamps = makeLamps(byId("lamps"), swim);
const showDice = makeDice(byId("dice"), send);
const showChoices = makeChoices(send);
const voice = new Voice(); // After the dice, which must be the first to hear a key come up.

function show(toy) {
  keys = toy.keys;
  keep(toy.keep);
  pond.show(toy);
  showLamps(toy);
  showDice(toy);
  showChoices(toy);
  setText(byId("words"), toy.words);
  setText(byId("advice"), toy.advice);
  for (const clip of toy.clips) voice.play(clip);
}

byId("sound").addEventListener("click", ({ currentTarget }) =>
  currentTarget.setAttribute("aria-pressed", voice.toggle()),
);
addEventListener("keydown", ({ key, repeat, ctrlKey, metaKey, altKey }) => {
  if (repeat || ctrlKey || metaKey || altKey || byId("choices").open) return;
  const colour = COLOURS[key - 1] ?? COLOURS.find((one) => keys[one] === key.toLowerCase());
  if (colour) swim(colour);
  if (key === "Escape") send({ type: "pause" });
});
document.addEventListener("visibilitychange", () => document.hidden && send({ type: "pause" }));
