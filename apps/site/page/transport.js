// In place of the page's own: questions go to WebAssembly in workers, not to a server.

/** Each of these has a worker of its own, so that no other question waits for it. */
const SEARCHES = ["move", "analyse", "review"];

/** @type {Map<string, { worker: Worker, broken: Promise<{ failure: string }> }>} */
const workers = new Map();

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<{ failure: string }>} */
  const broken = new Promise((resolve) => {
    worker.onerror = () => resolve({ failure: "its script did not load" });
  });
  return { worker, broken };
}

/**
 * @param {string} question
 * @param {string} body
 * @returns {Promise<{ status: number, text: string }>}
 */
export async function post(question, body) {
  const key = SEARCHES.includes(question) ? question : "";
  const running = workers.get(key) ?? startWorker();
  workers.set(key, running);
  const { port1, port2 } = new MessageChannel();
  running.worker.postMessage({ question, body }, [port2]);
  const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  const answer = await Promise.race([answered, running.broken]);
  port1.close();
  if (!answer.failure) return answer;

  // Any others that wait for it fail too, and the next question tries anew.
  if (workers.get(key) === running) workers.delete(key);
  running.worker.dispatchEvent(new ErrorEvent("error"));
  running.worker.terminate();
  return { status: 500, text: JSON.stringify({ error: `the engine failed: ${answer.failure}` }) };
}

/** There is none to lose. */
export const hasServer = false;
