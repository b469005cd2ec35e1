import { startEngine } from "./engine.js";

/** @type {ReturnType<typeof startEngine> | undefined} */
let engine;

// The first question brings the files.
onmessage = async ({ data: { question, body, files }, ports: [port] }) => {
  try {
    engine ??= startEngine(files.name, new Uint8Array(files.net), files.program);
    port?.postMessage((await engine)(question, body));
  } catch (error) {
    port?.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
postMessage("loaded");
