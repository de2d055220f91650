// The toy's page: sends presses to the simulated toy, and shows what it does.

import { connect } from "../common/connection.js";
import { byId, fill, html, setText } from "../common/dom.js";
import { makeDice } from "./dice.js";
import { COLOURS, makeLamps } from "./lamps.js";
import { Pond } from "./pond.js";
import { Voice } from "./voice.js";

const [mode, owners] = [byId("mode"), byId("owners")];
let shownMode = null;
let trustsCount = true;

const { send, restart } = connect("/api/toy", {
  greeting() {
    shownMode = null;
    return { mode: mode.value };
  },
  onMessage: (message) => message.type === "toy" && show(message),
});
const swim = (colour) => send({ type: "swim", colour });
const sendOwners = () => send({ type: "own", owned: Boolean(owners.value) });

const pond = new Pond(byId("pond"), swim);
const showLamps = makeLamps(byId("lamps"), swim);
const showDice = makeDice(byId("dice"), send);
const voice = new Voice(); // After the dice, which must be the first to hear a key come up.

function show(toy) {
  if (toy.mode !== shownMode) {
    fill(mode, Object.entries(toy.modes).map(([value, title]) => html("option", { value }, title)));
    trustsCount = toy.trusts_count;
    mode.value = shownMode = toy.mode; // The toy's own menu may change it.
    if (trustsCount) owners.value = "";
    sendOwners();
  }
  pond.show(toy);
  showLamps(toy);
  showDice(toy);
  setText(byId("words"), toy.words || "Tap the big button!");
  for (const clip of toy.clips) voice.play(clip);
}

mode.addEventListener("change", restart);
// Classic takes every call as obeyed, so a missed tap would make it crown the wrong fish.
owners.addEventListener("change", () => {
  if (!trustsCount) return sendOwners();
  mode.value = "referee";
  restart();
});
byId("hold").addEventListener("click", () => send({ type: "hold" }));
byId("sound").addEventListener("click", ({ target }) =>
  target.setAttribute("aria-pressed", voice.toggle()),
);
addEventListener("keydown", ({ key, repeat }) => {
  if (COLOURS[key - 1] && !repeat) swim(COLOURS[key - 1]);
});
