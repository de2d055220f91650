// Starts a game from either form, and says beforehand who will be playing.

import { capital, listed, notify } from "../common/dom.js";
import { remember } from "../common/remembered.js";

/**
 * Crew with the same name, or with none, are one person. The server counts them in the same way.
 * @param {Record<string, {player: string, name: string}>} seats
 */
export function whoPlays(seats) {
  /** @type {Map<string, {name: string, roles: string[]}>} */
  const people = new Map();
  for (const [role, seat] of Object.entries(seats)) {
    if (seat.player !== "person") continue;
    const name = seat.name.trim().replace(/\s+/g, " ");
    const key = role === "shark" ? "" : (name || "crew").toLowerCase();
    const person = people.get(key) ?? { name: name || "someone", roles: [] };
    person.roles.push(role === "shark" ? "the shark" : capital(role));
    people.set(key, person);
  }
  const everyone = [...people.values()];
  if (everyone.length === 0) return "Give at least one seat to a person.";
  if (everyone.length === 1) return `One player: you are ${listed(everyone[0].roles)}.`;
  const parts = everyone.map(({ name, roles }) => `${name} is ${listed(roles)}`);
  const hint =
    everyone.length - Number(people.has("")) > 1 ? " Crew with one name share a screen." : "";
  return `${everyone.length} players, on a screen each: ${parts.join("; ")}.${hint}`;
}

/**
 * @param {HTMLFormElement} form
 * @param {() => object} choices What the server needs besides the acts.
 */
export function startsAGame(form, choices) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const words = button.textContent;
  const setBusy = (/** @type {boolean} */ busy) => {
    form.ariaBusy = String(busy);
    button.textContent = busy ? "Starting…" : words;
  };
  addEventListener("pageshow", () => setBusy(false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    setBusy(true);
    const body = JSON.stringify({ ...choices(), acts: new FormData(form).get("acts") });
    const answer = await fetch("/api/games", { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ type: "refused", text: "The table is out of reach. Is it still running?" }));
    if (answer.type === "refused") {
      setBusy(false);
      notify(answer.text);
      return;
    }
    remember(answer.host, `Game ${answer.number}: invitations`, undefined);
    location.assign(`/jaws#${answer.invitation ?? answer.host}`);
  });
}
