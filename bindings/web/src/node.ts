/** The package's entry for Node. */

import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Worker } from "node:worker_threads";
import { openEngine } from "./engine.js";
import type { Platform } from "./link.js";
import { openProtocol } from "./protocol.js";
import type { StartEngine, StartProtocol } from "./types.js";

export type * from "./types.js";

const platform: Platform = {
  workerSource: ({ worker }) => ({
    name: "node-worker.mjs",
    option: "worker",
    address: () => worker ?? new URL("./node-worker.mjs", import.meta.url),
  }),

  spawn(script, onMessage, onFailure) {
    // A worker inherits the flags of its process, and some that suit `node -e` would keep it from starting.
    return new Worker(typeof script === "string" ? resolve(script) : script, { execArgv: [] })
      .on("message", onMessage)
      .on("error", (error) => onFailure(error.message));
  },

  async load(file, signal) {
    return new Uint8Array(await readFile(file, { signal })).buffer;
  },
};

export const startEngine: StartEngine = (options = {}) => openEngine(platform, options);
export const startProtocol: StartProtocol = (options) => openProtocol(platform, options);
