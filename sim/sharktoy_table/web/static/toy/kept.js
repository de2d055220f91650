// The players, the game and the wins, as text that only the table reads.

const KEY = "sharktoy-toy-1";
const READABLE = /^[ -~]{0,1000}$/; // Even escaped, this fits in one message.

/** @type {string | null} */
let latest = null;

export function kept() {
  try {
    const text = latest ?? localStorage.getItem(KEY)?.trim();
    return text && !READABLE.test(text) ? "" : text;
  } catch {
    return null;
  }
}

/** @param {string} text */
export function keep(text) {
  if (text === latest) return;
  latest = text;
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // Storage may be off. `latest` still outlasts a restart of the table.
  }
}
