import { hasServer, post } from "./transport.js";

const BUSY = 503;
const MILLISECONDS_BETWEEN_CHECKS = 1500;
/** A check needs a time limit, since a suspended server accepts a request and never answers. */
const MILLISECONDS_FOR_CHECK = 3000;
const MILLISECONDS_FOR_ANSWER = 30_000;
const MILLISECONDS_BEFORE_RETRY = 2000;

export const MOST_BYTES = 1 << 20;
export const tooLarge = () => new Error("That is more than the 1 MB that the page takes.");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** This error has no message, since `connection` shows one for as long as the server is away. */
class NoAnswer extends Error {}

/** Whether the server answers. It sends a "change" event when that changes. */
class Connection extends EventTarget {
  lost = false;

  get message() {
    return this.lost ? "The server does not answer. Is btzero play still running?" : "";
  }

  /** @param {boolean} lost */
  set(lost) {
    if (lost === this.lost) return;
    this.lost = lost;
    this.dispatchEvent(new Event("change"));
  }

  async watch() {
    while (hasServer) {
      await pause(MILLISECONDS_BETWEEN_CHECKS);
      await post("setup", "{}", MILLISECONDS_FOR_CHECK).then(
        () => this.set(false),
        () => this.set(true),
      );
    }
  }
}

export const connection = new Connection();

/**
 * Asks the server, and fails if it is away. This is for actions that must not happen later instead.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} request
 * @returns {Promise<Answers[Question]>}
 */
export async function askOnce(question, request = {}) {
  const body = JSON.stringify(request);
  // Check the size here, since the server may hang up before its refusal has been read.
  if (new Blob([body]).size > MOST_BYTES) throw tooLarge();
  for (;;) {
    const { status, text } = await post(question, body, MILLISECONDS_FOR_ANSWER).catch(() => {
      connection.set(true);
      throw new NoAnswer();
    });
    if (status === 200) return JSON.parse(text);
    if (status !== BUSY) throw new Error(JSON.parse(text).error);
    await pause(400);
  }
}

/**
 * Asks the server. If it is away, this waits until it is back and asks again.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} request
 * @returns {Promise<Answers[Question]>}
 */
export async function ask(question, request = {}) {
  for (;;) {
    try {
      return await askOnce(question, request);
    } catch (error) {
      if (!(error instanceof NoAnswer)) throw error;
      await new Promise((back) => connection.addEventListener("change", back, { once: true }));
    }
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/**
 * Caches the answers to a slow question. It sends one request at a time, so that stepping quickly
 * through a game does not flood the server.
 * @template {"analyse" | "review"} Question
 */
export class Memo {
  /** Why the last question was refused, if it was. */
  failure = "";
  /** @type {Map<string, Answers[Question]>} */
  #answers = new Map();
  #asking = false;
  #question;
  #onChange;

  /**
   * @param {Question} question
   * @param {() => void} onChange
   */
  constructor(question, onChange) {
    this.#question = question;
    this.#onChange = onChange;
  }

  /**
   * Returns the answer for this record if it is known. Otherwise asks for it, and returns
   * undefined.
   * @param {GameRecord} record
   */
  get(record) {
    const key = [record.game, record.fen, ...record.moves].join();
    if (!this.#answers.has(key) && !this.#asking) void this.#fetch(key, record);
    return this.#answers.get(key);
  }

  /**
   * @param {string} key
   * @param {GameRecord} record
   */
  async #fetch(key, record) {
    this.#asking = true;
    try {
      this.#answers.set(key, await ask(this.#question, { record: { ...record, variations: [] } }));
      this.failure = "";
    } catch (error) {
      this.failure = messageOf(error);
      this.#onChange();
      await pause(MILLISECONDS_BEFORE_RETRY);
    }
    this.#asking = false;
    this.#onChange();
  }
}
