import { startEngine } from "./engine.js";

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} is missing`);
  return response;
}

const engine = Promise.all([
  download("net-name.txt").then((response) => response.text()),
  download("net.safetensors").then((response) => response.arrayBuffer()),
  download("btzero.wasm").then((response) => response.arrayBuffer()),
]).then(([name, net, program]) => startEngine(name, new Uint8Array(net), program));

onmessage = async ({ data: { question, body }, ports: [port] }) => {
  try {
    port?.postMessage((await engine)(question, body));
  } catch (error) {
    port?.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
