// The front page: the form for a new game of Jaws, and the games to carry on.

import { byId, capital, fill, html, icon, setText } from "../common/dom.js";
import { showCarryOn } from "./carry-on.js";
import { startsAGame, whoPlays } from "./new-game.js";

const ROLES = ["shark", "brody", "quint", "hooper"];
const PLAYERS = { person: "Person", easy: "Easy bot", hard: "Hard bot" };
const form = document.querySelector("form");

function seatRow(role) {
  const name = html("input", {
    name: `${role}-name`,
    maxlength: 24,
    placeholder: "Name",
    "aria-label": `Name of the person who plays ${capital(role)}`,
  });
  const showName = () => (name.hidden = player.value !== "person");
  const player = html(
    "select",
    { id: role, change: showName },
    Object.entries(PLAYERS).map(([value, words]) => html("option", { value }, words)),
  );
  player.value = role === "shark" ? "easy" : "person";
  showName();
  const label = html("label", { for: role }, icon(role), capital(role));
  return html("div", { class: "seat" }, label, player, name);
}

const seats = () =>
  Object.fromEntries(
    ROLES.map((role) => [
      role,
      { player: form.elements[role].value, name: form.elements[`${role}-name`].value },
    ]),
  );
const showPlayers = () => setText(byId("players"), whoPlays(seats()));

fill(byId("seats"), ROLES.map(seatRow));
form.addEventListener("input", showPlayers);
addEventListener("pageshow", showPlayers);
addEventListener("pageshow", showCarryOn);
startsAGame(form, () => ({ seats: seats() }));
const box = byId("beside-the-box");
startsAGame(box, () => ({
  companion: { shark: box.elements.shark.value, rolls: box.elements.rolls.checked },
}));
