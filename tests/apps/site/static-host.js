import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/some/where/";
const ANY_PATH = /^\/some\/where\/(other\/)?/;
/** As on the plainest of hosts, WebAssembly has no type of its own. */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** Serves a folder under a sub-path, and again below that. */
export class StaticHost {
  async start(folder) {
    this.server = createServer(async ({ url }, response) => {
      const name = ANY_PATH.test(url) ? url.replace(ANY_PATH, "") || "index.html" : "";
      const file = await readFile(join(folder, name)).catch(() => null);
      response.writeHead(file ? 200 : 404, {
        "Content-Type": TYPES[extname(name)] ?? "text/plain",
      });
      response.end(file);
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}${PATH}`;
  }

  async stop() {
    this.server.closeAllConnections();
    this.server.close();
  }
}
