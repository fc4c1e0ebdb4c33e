/** The package's entry for browsers and bundlers. */

import { openEngine } from "./engine.js";
import type { Platform } from "./link.js";
import { openProtocol } from "./protocol.js";
import type { StartEngine, StartProtocol } from "./types.js";

export type * from "./types.js";

const platform: Platform = {
  spawn(onMessage, onFailure) {
    // Bundlers find the worker by this very spelling.
    const worker = new Worker(new URL("./worker/browser.js", import.meta.url), { type: "module" });
    worker.onmessage = (event) => onMessage(event.data);
    worker.onerror = (event) => onFailure(event.message || "the worker's script did not load");
    return worker;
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

export const startEngine: StartEngine = (options = {}) => openEngine(platform, options);
export const startProtocol: StartProtocol = (options) => openProtocol(platform, options);
