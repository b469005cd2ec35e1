import { hasServer, post } from "./transport.js";

const BUSY = 503;
const MILLISECONDS_BETWEEN_CHECKS = 1500;
/** A suspended server takes a request, and never answers. */
const MILLISECONDS_FOR_CHECK = 3000;
const MILLISECONDS_FOR_ANSWER = 30_000;
const MILLISECONDS_BEFORE_RETRY = 2000;

export const MOST_BYTES = 1 << 20;
export const tooLarge = () => new Error("That is more than the 1 MB that the page takes.");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** It has no message, since `connection` has one for as long as that is true. */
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
 * For what the user expects now or never.
 * @template {keyof Answers} Question
 * @param {Question} question
 * @param {object} request
 * @returns {Promise<Answers[Question]>}
 */
export async function askOnce(question, request = {}) {
  const body = JSON.stringify(request);
  // The server may hang up on such a request before its refusal has been read.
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
 * Waits for a server that is away.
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
 * Remembers slow answers, and asks for one at a time, so that stepping quickly through a game does
 * not bury the server.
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
   * Undefined until the answer is there.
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
