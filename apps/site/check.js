// Usage: node check.js FOLDER. Fails, with the cause, if that site cannot play its net.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const folder = pathToFileURL(`${process.argv[2]}/`);
const read = (name) => readFileSync(new URL(name, folder));
const { startEngine } = await import(new URL("engine.js", folder));
await startEngine(String(read("net-name.txt")), read("net.safetensors"), read("btzero.wasm")).catch(
  (error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  },
);
