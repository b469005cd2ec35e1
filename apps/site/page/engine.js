import createModule from "./btzero.js";

/**
 * Starts the WebAssembly with a net. Returns a function that answers the page's questions as the
 * server would.
 * @param {string} name What the page calls the net.
 * @param {Uint8Array} net
 * @param {ArrayBuffer} wasmBinary
 */
export async function startEngine(name, net, wasmBinary) {
  const { ccall, FS } = await createModule({ wasmBinary });
  FS.mkdir("/net");
  FS.writeFile(`/net/${name}`, net);
  const fault = ccall("btzeroOpen", "string", ["string"], [`/net/${name}`]);
  if (fault) throw new Error(fault.replace("/net/", ""));

  /**
   * @param {string} question
   * @param {string} body
   */
  return (question, body) => {
    const said = ccall("btzeroAsk", "string", ["string", "string"], [`/api/${question}`, body]);
    return { status: Number(said.slice(0, 3)), text: said.slice(3) };
  };
}
