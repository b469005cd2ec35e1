// What outlives a reload. Each tab has a store of its own.
import { sessionOf } from "./session.js";

/** Static sites on one host share a store, and differ in their folders. */
const FOLDER = new URL(".", import.meta.url).pathname.slice(0, -1);
const SESSION = `btzero-session-1${FOLDER}`;
const REPLACED = `btzero-replaced-1${FOLDER}`;
const FOUND = `btzero-found-1${FOLDER}`;
const MOST_REPLACED = 128;

/** @param {string} key */
function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * False if there is no room, or the browser allows no store.
 * @param {string} key
 * @param {unknown} value
 */
function store(key, value) {
  try {
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Tab | null} */
export function storedTab() {
  const session = stored(SESSION);
  if (!session?.record) return null;
  const { record, human, opponent, variation } = session;
  // Release 1 stored fewer fields, and had the level in the opponent's label.
  const label = opponent.label.replace(/, level \d$/, "");
  const defaults = {
    ...sessionOf(record, human, opponent),
    variations: variation ? [variation] : [],
  };
  return {
    session: { ...defaults, ...session, opponent: { ...opponent, label } },
    earlier: [],
    later: [],
    ...stored(REPLACED),
  };
}

/**
 * Where room is short, the games that are furthest from the one on the board are left out.
 * @param {Tab} tab
 */
export function storeTab({ session, earlier, later }) {
  store(REPLACED, null);
  store(SESSION, session);
  for (let most = MOST_REPLACED; most >= 1; most /= 2) {
    if (store(REPLACED, { earlier: earlier.slice(-most), later: later.slice(-most) })) return;
  }
}

/** @returns {ReadGame[]} */
export const storedFound = () => stored(FOUND) ?? [];

/** @param {ReadGame[]} games */
export const storeFound = (games) => store(FOUND, games);
