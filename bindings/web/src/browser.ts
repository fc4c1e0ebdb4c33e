/** The package's entry for browsers and bundlers. */

import { openEngine } from "./engine.js";
import type { Platform } from "./link.js";
import { openProtocol } from "./protocol.js";
import type { StartEngine, StartProtocol } from "./types.js";

export type * from "./types.js";

const platform: Platform = {
  workerSource: ({ worker }) => ({
    name: "worker.js",
    option: "worker",
    // Bundlers copy a file that is named by this very spelling. It imports nothing.
    address: () => worker ?? new URL("./worker.js", import.meta.url),
  }),

  spawn(script, onMessage, onFailure) {
    const url = new URL(new Request(script).url);
    // A worker's script must be of the page's origin, but it may import one from any other.
    const importer = url.origin === self.origin ? undefined : scriptThatImports(url);
    const worker = new Worker(importer ?? url, { type: "module" });
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) =>
      onFailure(`${script}: ${event.message || "the worker's script did not load"}`);
    return {
      postMessage: (message, transfer) => worker.postMessage(message, transfer),
      terminate() {
        worker.terminate();
        if (importer) URL.revokeObjectURL(importer);
      },
    };
  },

  async load(file, signal, onBytes) {
    const response = await fetch(file, { signal });
    if (!response.ok) throw new Error(`HTTP status ${response.status}`);
    let bytes = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, output) {
        bytes += chunk.length;
        onBytes(bytes);
        output.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
  },
};

function scriptThatImports(url: URL): string {
  const source = `import ${JSON.stringify(url)};`;
  return URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
}

export const startEngine: StartEngine = (options = {}) => openEngine(platform, options);
export const startProtocol: StartProtocol = (options) => openProtocol(platform, options);
