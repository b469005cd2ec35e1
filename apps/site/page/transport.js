// This replaces the page's own transport.js. It sends questions to WebAssembly in web workers
// instead of to a server.

/** Each of these slow questions has a worker of its own, so that no other waits for it. */
const SEARCHES = ["move", "analyse", "review"];

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => undefined);
  if (response?.ok) return response;
  throw new Error(response ? `${name} is missing` : `${name} did not load`);
}

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const broken = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("its script did not load"));
  });
  const loaded = Promise.race([new Promise((resolve) => (worker.onmessage = resolve)), broken]);
  return { worker, broken, loaded, hasFiles: false };
}

// Everything is fetched at the start, so that a game needs no network once it is shown.
const workers = new Map(["", ...SEARCHES].map((key) => [key, startWorker()]));
const everything = Promise.all([
  download("net-name.txt").then((response) => response.text()),
  download("net.safetensors").then((response) => response.arrayBuffer()),
  download("btzero.wasm").then((response) => response.arrayBuffer()),
  ...[...workers.values()].map(({ loaded }) => loaded),
]);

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
  try {
    const [[name, net, program]] = await Promise.all([everything, running.loaded]);
    const files = running.hasFiles ? undefined : { name, net, program };
    running.hasFiles = true;
    running.worker.postMessage({ question, body, files }, [port2]);
    const answered = new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    const answer = await Promise.race([answered, running.broken]);
    if (answer.failure) throw new Error(answer.failure);
    return answer;
  } catch (error) {
    // Fail the other questions that wait for this worker. The next question starts a new one.
    if (workers.get(key) === running) workers.delete(key);
    running.worker.dispatchEvent(new ErrorEvent("error"));
    running.worker.terminate();
    const cause = error instanceof Error ? error.message : String(error);
    return { status: 500, text: JSON.stringify({ error: `the engine failed: ${cause}` }) };
  } finally {
    port1.close();
  }
}

/** The page need not watch for a lost server. */
export const hasServer = false;
