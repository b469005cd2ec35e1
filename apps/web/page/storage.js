// What outlives a reload: each tab has its own game, and all share the earlier games.
import { sessionOf } from "./session.js";
import { withLine } from "./tree.js";

/** Static sites on one host share their storage, so each key includes the site's folder. */
const FOLDER = new URL(".", import.meta.url).pathname.slice(0, -1);
const SESSION = `btzero-session-1${FOLDER}`;
const FOUND = `btzero-found-1${FOLDER}`;
/** The key under which version 0.2.0 stored a tab's earlier games. */
const REPLACED = `btzero-replaced-1${FOLDER}`;
/**
 * A game's key is this prefix followed by its record. So tabs never overwrite one another's games,
 * and no game is stored twice.
 */
const GAME = `btzero-game-1${FOLDER} `;
const MOST_GAMES = 500;

/**
 * The games that the browser refused to store. They last until the page is closed.
 * @type {Map<string, string>}
 */
const unstored = new Map();

/**
 * Calls `use`. Returns undefined if that fails because the storage is full or forbidden.
 * @template Answer
 * @param {() => Answer} use
 */
function tried(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key */
const storedInTab = (key) => tried(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));

/**
 * @param {string} key
 * @param {unknown} value
 */
const storeInTab = (key, value) =>
  tried(() => {
    // Remove the old value first, so that it does not stay if the new one does not fit.
    sessionStorage.removeItem(key);
    sessionStorage.setItem(key, JSON.stringify(value));
  });

/**
 * Records that versions 0.1.0 and 0.2.0 stored have no marks or side lines.
 * @param {GameRecord} record
 */
const upToDateRecord = (record) =>
  record.variations ? record : { ...record, marks: [], variations: [] };

/**
 * Versions 0.1.0 and 0.2.0 stored side lines in the session, each with all its moves from the
 * start. Version 0.1.0 also stored fewer fields, and had the level in the opponent's label.
 * @param {Session & { variation?: string[] | null, variations?: string[][] }} stored
 * @returns {Session}
 */
function upToDate({ variation, variations = [], ...session }) {
  if (session.path) return session;
  const opponent = {
    ...session.opponent,
    label: session.opponent.label.replace(/, level \d$/, ""),
  };
  let record = upToDateRecord(session.record);
  for (const moves of variations) ({ record } = withLine(record, moves));
  const shown = withLine(record, variation ?? []);
  return { ...sessionOf(record, session.human, opponent), ...session, ...shown, opponent };
}

/** @returns {Session | null} */
export function storedSession() {
  const { earlier = [], later = [] } = storedInTab(REPLACED) ?? {};
  const replaced = [...later, ...earlier].map(upToDate);
  const kept = replaced.map((session, index) =>
    keepGame(session, session.record.winner, Date.now() - replaced.length + index),
  );
  if (kept.every(Boolean)) tried(() => sessionStorage.removeItem(REPLACED));
  const session = storedInTab(SESSION);
  return session?.record ? upToDate(session) : null;
}

/** @param {Session} session */
export const storeSession = (session) => storeInTab(SESSION, session);

/** @returns {ReadGame[]} */
export const storedFound = () =>
  (storedInTab(FOUND) ?? []).map((/** @type {ReadGame} */ { record, fault, caveats = [] }) => ({
    record: upToDateRecord(record),
    fault,
    caveats,
  }));

/** @param {ReadGame[]} games */
export const storeFound = (games) => storeInTab(FOUND, games);

/** @param {GameRecord} record */
export const keyOf = (record) => GAME + JSON.stringify(record);

const storedKeys = () =>
  (tried(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(GAME));

/**
 * The earlier games, newest first.
 * @returns {KeptGame[]}
 */
export function keptGames() {
  const stored = storedKeys().map((key) => /** @type {const} */ ([key, localStorage.getItem(key)]));
  return [...new Map([...stored, ...unstored])]
    .flatMap(([key, text]) => {
      const game = tried(() => JSON.parse(text ?? ""));
      if (!game) return [];
      return { ...game, session: { ...game.session, record: JSON.parse(key.slice(GAME.length)) } };
    })
    .sort((one, another) => another.time - one.time);
}

/** @param {GameRecord} record */
export function forgetGame(record) {
  unstored.delete(keyOf(record));
  tried(() => localStorage.removeItem(keyOf(record)));
}

function forgetOldest() {
  const oldest = keptGames().findLast(({ session }) => !unstored.has(keyOf(session.record)));
  if (oldest) forgetGame(oldest.session.record);
  return oldest !== undefined;
}

/** @param {GameRecord} record */
export const isBlank = ({ fen, moves, variations }) =>
  !fen && moves.length === 0 && variations.length === 0;

/**
 * Stores a game, and deletes the oldest ones if it needs their room. Returns false if it could not
 * be stored, and so will be lost when the page is closed.
 * @param {Session} session
 * @param {GameRecord["winner"]} winner
 */
export function keepGame({ record, ...session }, winner, time = Date.now()) {
  if (isBlank(record)) return true;
  const [key, text] = [keyOf(record), JSON.stringify({ session, winner, time })];
  while (!tried(() => localStorage.setItem(key, text) ?? true)) {
    if (forgetOldest()) continue;
    unstored.set(key, text);
    return false;
  }
  if (storedKeys().length > MOST_GAMES) forgetOldest();
  return true;
}
