import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { launchOptions } from "../support/browser.js";

const here = fileURLToPath(new URL("../..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "fourfold-"));
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });

/** Uses the network, the book, the typed calls and the protocol. It is both JavaScript and TypeScript. */
const PROGRAM = `
import { startEngine, startProtocol } from "fourfold";

const engine = await startEngine();
await engine.networkLoaded;
await engine.bookLoaded;
const { columns } = await engine.analyze("", { nodes: 100 });
engine.close();
const protocol = await startProtocol({
  onLine(line) {
    if (line.startsWith("info depth 4 ")) protocol.send("stop\\nquit");
    if (line.startsWith("bestmove")) console.log(columns.map((it) => it?.score).join(" "));
  },
});
protocol.send("setoption name Size value 9x7\\ngo infinite");
`;
const OUTPUT = "-2 -1 0 1 0 -1 -2";

before(() => {
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "main.js"), PROGRAM);
  writeFileSync(join(project, "index.html"), '<script type="module" src="/main.js"></script>');
  const tarball = run("npm", "pack", "--silent", "--ignore-scripts", here).trim();
  run("npm", "install", "--offline", "--no-audit", tarball);
});
after(() => rmSync(project, { recursive: true }));

async function outputOf(t, server) {
  const browser = await chromium.launch(launchOptions);
  t.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage();
  const output = new Promise((resolve, reject) => {
    page.on("console", (message) => message.type() === "log" && resolve(message.text()));
    page.on("pageerror", reject);
  });
  await page.goto(server.resolvedUrls.local[0]);
  return output;
}

test("the installed package works in Node", () => {
  assert.equal(run(process.execPath, "main.js"), `${OUTPUT}\n`);
});

test("it works in a Vite build", async (t) => {
  const config = { root: project, logLevel: "error" };
  await build(config);
  assert.equal(await outputOf(t, await preview(config)), OUTPUT);
});

test("it works in Vite's development server", async (t) => {
  const server = await createServer({ root: project, logLevel: "error" });
  assert.equal(await outputOf(t, await server.listen()), OUTPUT);
});

test("its types name every field of the results, and no other", async () => {
  const { startEngine } = await import("fourfold");
  const engine = await startEngine();
  const results = {
    Game: await engine.read({ moves: "1swap21212", swap: 1 }),
    Explanation: await engine.explain("4455"),
    Analysis: await engine.analyze("445", { nodes: 1000 }),
    Review: await engine.review({ moves: "4455667", swap: 1 }, { nodes: 1000 }),
  };
  engine.close();
  const typed = Object.entries(results).map(
    ([type, result]) => `(${JSON.stringify(result)}) satisfies import("fourfold").${type};\n`,
  );
  writeFileSync(join(project, "typed.ts"), PROGRAM + typed.join(""));
  const tsc = join(here, "node_modules/.bin/tsc");
  for (const module of ["nodenext", "preserve"]) {
    assert.equal(run(tsc, "--strict", "--noEmit", "--module", module, "typed.ts"), "");
  }
});

test("without its network and its books, it is under 1.2 MB compressed", (t) => {
  const dist = join(project, "node_modules/fourfold/dist");
  const files = readdirSync(dist, { recursive: true }).filter((it) => /\.(js|wasm)$/.test(it));
  const bytes = files.reduce((sum, it) => sum + gzipSync(readFileSync(join(dist, it))).length, 0);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(files.includes("fourfold.wasm") && bytes < 1_200_000, `${bytes} bytes`);
});
