// The links that this browser has opened, so that a closed tab loses no game.

const KEY = "sharktoy-links-1";
const MOST = 40;

export function remembered() {
  try {
    return JSON.parse(localStorage.getItem(KEY)).filter((link) => link.secret && link.label);
  } catch {
    return [];
  }
}

function keep(links) {
  try {
    localStorage.setItem(KEY, JSON.stringify(links.slice(0, MOST)));
  } catch {
    // Storage may be off. The link in the address bar still works.
  }
}

const others = (secret) => remembered().filter((link) => link.secret !== secret);

export function remember(secret, label, invitation) {
  invitation ??= remembered().find((link) => link.secret === secret)?.invitation;
  keep([{ secret, label, invitation }, ...others(secret)]);
}

export const seatFor = (invitation) =>
  remembered().find((link) => link.invitation === invitation)?.secret;

export const forget = (secret) => keep(others(secret));
