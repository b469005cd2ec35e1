// The btzero.js that Emscripten writes.
export default function createModule(): Promise<{
  ccall(name: string, result: "string", types: "string"[], values: string[]): string;
  FS: { mkdir(path: string): void; writeFile(path: string, bytes: Uint8Array): void };
}>;
