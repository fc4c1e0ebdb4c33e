import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { startEngine, startProtocol } from "fourfold";

const LARGE = { rules: { width: 9, height: 7 } };
const FOR_EVER = 1e9;

async function start(t, options) {
  const engine = await startEngine(options);
  t.after(() => engine.close());
  return engine;
}

/** An analysis that only its controller can end, once it is under way. */
async function endlessAnalysis(engine) {
  const controller = new AbortController();
  let result;
  await new Promise((resolve) => {
    const onProgress = ({ depth }) => depth >= 4 && resolve();
    result = engine.analyze(LARGE, { time: FOR_EVER, signal: controller.signal, onProgress });
  });
  return { controller, result };
}

test("read takes a game in any form", async (t) => {
  const engine = await start(t);
  const game = await engine.read("4453");
  assert.deepEqual([game.moves, game.notation, game.positions.length], [[3, 3, 4, 2], "4453", 5]);
  assert.deepEqual(game.positions[4].cells[3], ["first", "second", null, null, null, null]);
  const forms = [{ moves: [3, 3, 4, 2] }, { position: "dd", moves: "e1 c1" }, "1. d1 d2 2. e1 c1"];
  for (const form of forms) assert.deepEqual(await engine.read(form), game);
  assert.deepEqual((await engine.read("7/7/7/7/3y3/2yrr2 r")).positions, game.positions.slice(4));
  assert.deepEqual(
    (await engine.read("7/7/7/7/3y3/3r3 r moves 53")).positions,
    game.positions.slice(2),
  );

  const won = await engine.read({ moves: [11, 0, 10, 0, 9], rules: { width: 12, connect: 3 } });
  const { outcome, winning_cells, legal_moves } = won.positions.at(-1);
  assert.deepEqual([won.notation, outcome, legal_moves], ["lakaj", "first", []]);
  assert.deepEqual(
    winning_cells,
    [9, 10, 11].map((column) => ({ column, row: 0 })),
  );
});

test("read is told how a board is written, and never guesses", async (t) => {
  const engine = await start(t);
  const rows = ["....", "....", ".o..", ".x.."];
  const swapped = rows.map((row) => row.replace(/[xo]/g, (it) => (it === "x" ? "o" : "x")));
  for (const [lines, options, cause] of [
    [swapped, { first: "o" }, /no game reaches this board .* first=MARK/],
    [rows.toReversed(), { layout: "bottom-first" }, /layout=bottom-first/],
    [rows.map((row) => row.replaceAll(".", "*")), { marks: ["*", "x", "o"] }, /'\*' .* marks=/],
  ]) {
    const position = lines.join("\n");
    await assert.rejects(engine.read(position), cause);
    assert.equal((await engine.read({ position, ...options })).positions[0].fen, "4/4/1y2/1r2 r");
  }
  await assert.rejects(engine.read("4453 61"), /no such column/);
});

test("analyze gives each column its exact score, in the declared fields", async (t) => {
  const engine = await start(t, { book: false });
  const analysis = await engine.analyze("226744515337", { solve: true });
  assert.deepEqual(
    analysis.columns.map((it) => it.score),
    [-1, 0, -1, 7, 6, -2, 0],
  );
  assert.deepEqual(
    [analysis.best_move, analysis.exact, analysis.columns[3].moves_to_end],
    [3, true, 9],
  );
});

test("review finds the mistake and the better move", async (t) => {
  const engine = await start(t);
  await engine.bookLoaded;
  const plies = [];
  const review = await engine.review("4455667", { onProgress: ({ ply }) => plies.push(ply) });
  assert.deepEqual(plies, [6, 5, 4, 3, 2, 1, 0]);
  assert.deepEqual([review.exact, review.end.outcome], [true, "first"]);
  const { grade, played, better } = review.moves[3];
  assert.deepEqual([grade, played.verdict, better.verdict], ["mistake", "loss", "win"]);
});

test("explain names the idea, and has none for an open or a finished game", async (t) => {
  const engine = await start(t, { book: false });
  const { idea, threats, text } = await engine.explain("44556");
  assert.deepEqual([idea, threats.map((it) => it.column)], ["double_threat", [2, 6]]);
  assert.match(text, /Red has a double threat on c1 and g1/);
  assert.equal(await engine.explain(LARGE, { nodes: 100 }), null);
  assert.equal(await engine.explain("1212121"), null);
});

test("turn takes the better side under a swap rule", async (t) => {
  const engine = await start(t);
  await engine.bookLoaded;
  assert.equal(await engine.turn({ moves: [3], swap: 1 }), "swap");
  assert.equal(typeof (await engine.turn({ moves: [0], swap: 1 })), "number");
  const { notation, stages } = await engine.read({ moves: [3, "swap", 2], swap: 1 });
  assert.deepEqual(
    [notation, stages.map((it) => it.mover)],
    ["4swap3", ["first", "second", "first", "second"]],
  );
  await assert.rejects(engine.read({ moves: [3, "swap"] }), /^Error: moves\[1\]: /);
});

test("a board's book serves its first search, whatever came before", async (t) => {
  const game = { rules: { width: 7, height: 7 } };
  const cases = [
    [() => {}, game],
    [(engine) => engine.read(game), game],
    [(engine) => engine.analyze("44", { nodes: 1 }), "7/7/7/7/7/7/7"],
    [(engine) => assert.rejects(engine.analyze({ ...game, moves: [9] })), game],
  ];
  for (const [before, empty] of cases) {
    const engine = await start(t);
    await before(engine);
    const { columns } = await engine.analyze(empty, { nodes: 1 });
    assert.equal(columns.map((it) => it.verdict).join(" "), "draw loss draw draw draw loss draw");
  }
});

test("a search that needs no book, or is stopped, does not wait for one", async (t) => {
  // The book is a pipe that stays empty, and the clock stands still, so a wait would never end.
  const folder = await mkdtemp(`${tmpdir()}/fourfold-`);
  const book = `${folder}/slow.book`;
  execFileSync("mkfifo", [book]);
  const engine = await start(t, { book });
  t.after(() => writeFile(book, "").finally(() => rm(folder, { recursive: true })));
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => 0);

  for (const options of [{ level: 6 }, { depth: 4 }, { signal: AbortSignal.abort() }]) {
    assert.equal(await engine.move("121212", options), 0);
  }
  const controller = new AbortController();
  const waiting = engine.move("121212", { signal: controller.signal });
  await engine.read("").then(() => engine.read(""));
  controller.abort();
  assert.equal(await waiting, 0);
});

test("a proof serves the searches after it is loaded", async (t) => {
  const bookless = await start(t, { book: false });
  await assert.rejects(bookless.loadProof("package.json"), /package\.json:1: not a fourfold proof/);
  assert.equal((await bookless.loadProof("../../proofs/9x7.proof")).width, 9);
  assert.equal((await bookless.explain(LARGE, { nodes: 1000 })).verdict, "win");
});

test("move plays at its level, from its seed", async (t) => {
  async function openings(options, level) {
    const engine = await start(t, options);
    await engine.bookLoaded;
    return Promise.all(Array.from({ length: 12 }, () => engine.move("", { level })));
  }
  assert.deepEqual(new Set(await openings({ seed: 1 })), new Set([3]));
  const weak = await openings({ seed: 1 }, 1);
  assert.ok(new Set(weak).size > 1);
  assert.deepEqual(await openings({ seed: 1 }, 1), weak);
  assert.notDeepEqual(await openings({ seed: 2 }, 1), weak);
  assert.equal(await (await start(t)).move("1212121"), null);
});

test("a search is stopped with what it has, and read does not wait for it", async (t) => {
  const engine = await start(t);
  const { controller, result } = await endlessAnalysis(engine);
  const queued = engine.move("121212");
  assert.deepEqual((await engine.read("44")).moves, [3, 3]);
  controller.abort();
  const { exact, depth, columns } = await result;
  assert.ok(!exact && depth >= 4 && columns.every((it) => it.expected_points > 0));
  assert.equal(await queued, 0);
});

test("a signal stops only its own search, whenever it comes", async (t) => {
  const engine = await start(t, { book: false });
  const early = await engine.analyze(LARGE, { time: FOR_EVER, signal: AbortSignal.abort() });
  assert.equal(early.columns.filter(Boolean).length, 9);
  const late = new AbortController();
  await engine.move("121212", { signal: late.signal });
  const onProgress = () => late.abort();
  assert.ok((await engine.analyze("226744515337", { solve: true, onProgress })).exact);
});

test("bad input is refused with its cause, and the engine goes on", async (t) => {
  const engine = await start(t);
  const refusals = [
    [engine.read("4444444"), /^move 7 '4': the column is full$/],
    [engine.read({ moves: [3, 7] }), /^moves\[1\]: no such column/],
    [engine.read({ moves: [-1] }), /^moves: expected text, or an array of columns/],
    [engine.read({ rules: { width: 13 } }), /^a board has 4 to 12 columns, not 13$/],
    [engine.read("3/3/3/3"), /^FEN: a board has 4 to 12 columns, not 3$/],
    [engine.read("....\n....\n.x.."), /^the board's size: a board has 4 to 12 rows, not 3$/],
    [engine.read([3, 3]), /^give an array of columns as { moves }$/],
    [engine.analyze("44", 500), /^the options must be an object$/],
    [startProtocol({ onLine() {}, hash: 16 }), /^unknown option hash/],
    [engine.read(), /expected a position as text, or an object/],
    [engine.analyze("44", { time: -1 }), /^time: .*negative/],
    [engine.analyze("44", { time: Number.NaN }), /time: .*"NaN"/],
    [engine.analyze("44", { movetime: 5 }), /unknown field `movetime`/],
    [engine.review("12121211"), /^move 8 '1': the game is over$/],
    [engine.move("44", { level: 11 }), /^'11' is not a level: give 1 to 10$/],
    [engine.analyze("44", { level: 3 }), /^an analysis has no level$/],
    [engine.analyze("44", { signal: new AbortController() }), /must be an AbortSignal/],
    [engine.review("44", { onProgress: true }), /must be a function/],
    [startEngine({ threads: 2 }), /unknown field `threads`/],
    [startEngine({ hash: 0 }), /^'0' is not a table size/],
  ];
  await Promise.all(refusals.map(([call, message]) => assert.rejects(call, { message })));
  assert.equal(await engine.move("121212"), 0);
});

test("an error in a listener is reported, and the call still ends", async (t) => {
  const engine = await start(t);
  const reported = [];
  process.setUncaughtExceptionCaptureCallback((error) => reported.push(error.message));
  t.after(() => process.setUncaughtExceptionCaptureCallback(null));
  function onProgress({ ply }) {
    throw new Error(`ply ${ply}`);
  }
  const { complete } = await engine.review("445", { nodes: 10, onProgress });
  assert.deepEqual([complete, reported], [true, ["ply 2", "ply 1", "ply 0"]]);
});

test("without its book, the engine finds the same score by search", async (t) => {
  const books = { "missing.book": /^missing\.book: ENOENT/, "package.json": /not a fourfold/ };
  for (const [book, message] of Object.entries(books)) {
    const engine = await start(t, { book });
    await assert.rejects(engine.bookLoaded, { message });
    const { columns } = await engine.analyze("44556", { solve: true });
    assert.deepEqual(
      columns.map((it) => it.score),
      Array(7).fill(-18),
    );
  }
});

test("without its network, the engine still answers, and loads its book", async (t) => {
  const networks = {
    "missing.net": /^missing\.net: ENOENT/,
    "package.json": /^package\.json: .*not a fourfold/,
  };
  for (const [network, message] of Object.entries(networks)) {
    const engine = await start(t, { network });
    await engine.bookLoaded;
    assert.equal((await engine.analyze("", { nodes: 100 })).columns[3].score, 1);
    assert.equal((await engine.analyze(LARGE, { depth: 3 })).depth, 3);
    // Only now, since a rejection that nobody has heard yet must not end the process.
    await assert.rejects(engine.networkLoaded, { message });
  }
});

test("close rejects the downloads", async (t) => {
  const engine = await start(t);
  engine.close();
  await assert.rejects(engine.bookLoaded, /the engine is closed/);
});

test("close rejects the running call, those that wait and those that follow", async (t) => {
  const engine = await start(t);
  const { controller, result } = await endlessAnalysis(engine);
  const calls = [result, engine.move("44"), engine.read("44")];
  engine.close();
  controller.abort();
  calls.push(engine.move("44"), engine.read("44"));
  await Promise.all(calls.map((call) => assert.rejects(call, /the engine is closed/)));
});
