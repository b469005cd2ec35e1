// The btzero.js that Emscripten writes.
export default function createModule(options: { wasmBinary: ArrayBuffer }): Promise<{
  ccall(name: string, result: "string", types: "string"[], values: string[]): string;
  FS: { mkdir(path: string): void; writeFile(path: string, bytes: Uint8Array): void };
}>;
