/**
 * Does the jobs of `cargo bench --bench interfaces` with the package in the folder that is named: see
 * `benches/interfaces/driver.rs`.
 */

import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/**
 * @typedef {{ feature: string, strategy?: string, level?: number, depth?: number, nodes?: number }} Task
 * @typedef {{ task: Task, rules: { width: number, height: number }, games: number[][] }} Job
 * @typedef {{ setup: string, calls: string[], last: string }} Script
 */

/** @type {typeof import("fourfold")} */
const { startEngine, startProtocol } = await import(
  pathToFileURL(resolve(process.argv[2] ?? "", "dist/node.js")).href
).catch((error) => {
  console.log(error.message);
  process.exit(1);
});

/**
 * The first call is off the clock, and so is `prepare`, which comes before each.
 * @template Input
 * @param {Input[]} inputs
 * @param {(input: Input) => Promise<unknown>} call
 * @param {() => Promise<unknown>} [prepare]
 */
async function timeCalls(inputs, call, prepare) {
  const answers = [];
  let seconds = 0;
  for (const input of inputs) {
    await prepare?.();
    const start = performance.now();
    answers.push(await call(input));
    if (answers.length > 1) seconds += (performance.now() - start) / 1000;
  }
  return { answers, seconds };
}

/** @param {Job} job */
async function runCalls({ task: { feature, strategy = "best", ...limits }, rules, games }) {
  if (feature !== "analyze" && feature !== "review" && feature !== "move") return null;
  if (strategy !== "best") return null;
  const engine = await startEngine();
  // Only a call tells the engine which book to fetch.
  await engine.move({ rules }, { depth: 1 });
  await Promise.all([engine.networkLoaded, engine.bookLoaded]);
  // No call starts a new game, but a change of rules empties the tables too.
  const forget = () => engine.move({ rules: { width: 4, height: 4 } }, { depth: 1 });
  return timeCalls(
    games,
    (moves) => engine[feature]({ rules, moves }, limits),
    feature === "review" ? forget : undefined,
  ).finally(engine.close);
}

/** @param {Script} script */
async function runScript({ setup, calls, last }) {
  /** @type {(line: string) => void} */
  let onLine = () => {};
  const protocol = await startProtocol({ onLine: (line) => onLine(line) });

  /** @type {(commands: string, ending: string) => Promise<string[]>} */
  const ask = (commands, ending) =>
    new Promise((done, fail) => {
      /** @type {string[]} */
      const reply = [];
      onLine = (line) => {
        reply.push(line);
        if (line.startsWith("info string error")) fail(new Error(line));
        if (line.startsWith(ending)) done(reply);
      };
      protocol.send(commands);
    });

  await ask(setup, "readyok");
  await Promise.all([protocol.networkLoaded, protocol.bookLoaded]);
  return timeCalls(calls, (commands) => ask(commands, last)).finally(protocol.close);
}

// Workers share the optimized code for as long as one of them lives, so no job starts without it.
const keeper = await startEngine({ hash: 1, network: false, book: false });
console.log("ready");
for await (const line of createInterface(process.stdin)) {
  /** @type {Job | { script: Script }} */
  const job = JSON.parse(line);
  console.log(JSON.stringify(await ("script" in job ? runScript(job.script) : runCalls(job))));
}
keeper.close();
