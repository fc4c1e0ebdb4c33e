// The list of games, and the replay of one. The address `#game=12&ply=7` names a position.

const PAGE_SIZE = 20;
const CELL = 48;
const SIDES = ["first", "second"];

// A move is [column, ms, score, depth, bound]. A score is centipawns as a number, or a mate as a string.
const games = data.games
  .map(([round, first, second, result, reason, fault, opening, moves, packed, line]) =>
    ({ round, players: [first, second], result, reason, fault, opening, moves, packed, line }))
  .sort((a, b) => a.round - b.round);
games.forEach((game, index) => (game.number = index + 1));

const view = { listed: games, page: 0, game: null, ply: 0 };
const movesOf = (game) => [...game.opening.map((column) => [column]), ...game.moves];

function scoreText(score, bound) {
  if (score == null) return "";
  if (bound) return (bound === "lower" ? "≥" : "≤") + scoreText(score);
  if (typeof score === "string") return score.replace(/^(-?)/, "$1M");
  return (score > 0 ? "+" : "") + score;
}

function showList() {
  const start = view.page * PAGE_SIZE;
  const shown = view.listed.slice(start, start + PAGE_SIZE);
  const list = table(
    ["Round", words("First", "th"), words("Second", "th"), "Result", words("Ending", "th")],
    shown.map((game) => [game.round, ...game.players.map((name) => words(name)), game.result, words(REASONS[game.reason])]));
  list.querySelectorAll("tbody tr").forEach((row, index) => {
    row.tabIndex = 0;
    row.classList.toggle("current", shown[index] === view.game);
    row.onclick = () => {
      openGame(shown[index], shown[index].opening.length);
      // On a phone, the replay is under the list.
      byId("board").scrollIntoView({ block: "nearest" });
    };
    row.onkeydown = (event) => { if (event.key === "Enter") row.click(); };
  });
  byId("game-list").replaceChildren(list);
  byId("page-place").textContent = shown.length ? `${start + 1} to ${start + shown.length} of ${view.listed.length}` : "No games";
  byId("previous-page").disabled = start === 0;
  byId("next-page").disabled = start + PAGE_SIZE >= view.listed.length;
}

function filterList() {
  const [player, reason, round] = ["player", "reason", "round"].map((name) => byId(`${name}-filter`).value);
  view.listed = games.filter((game) =>
    (!player || game.players.includes(player)) && (!reason || game.reason === reason) && (!round || game.round === Number(round)));
  view.page = 0;
  showList();
}

function drawBoard(moves) {
  const [width, height] = [data.width * CELL, data.height * CELL];
  const board = svg("svg", { viewBox: `0 0 ${width} ${height + 20}`, role: "img", "aria-label": "The board" },
    svg("rect", { class: "frame", width, height, rx: 8 }));
  const label = (x, y, text, style = "") => svg("text", { x, y, class: style, "text-anchor": "middle" }, text);
  for (let column = 1; column <= data.width; column++) {
    const plies = moves.flatMap(([played], ply) => (played === column ? [ply] : []));
    const cx = (column - 0.5) * CELL;
    for (let row = 0; row < data.height; row++) {
      const [ply, cy] = [plies[row], height - (row + 0.5) * CELL];
      const side = ply === undefined ? "empty" : SIDES[ply % 2];
      board.append(svg("circle", { cx, cy, r: 0.4 * CELL, class: side + (ply === moves.length - 1 ? " latest" : "") }));
      if (ply !== undefined) board.append(label(cx, cy + 4, ply + 1, `on-${side}`));
    }
    board.append(label(cx, height + 15, column));
  }
  return board;
}

function describeMove(game, ply) {
  if (ply === 0) return "The empty board.";
  const [column, ms, score, depth, bound] = movesOf(game)[ply - 1];
  if (ply <= game.opening.length) return `Disc ${ply}: column ${column}, from the opening.`;
  const facts = [`column ${column}`, score != null && `score ${scoreText(score, bound)}`, depth != null && `depth ${depth}`, `${fixed(ms, 1)} ms`];
  return `Disc ${ply} by ${game.players[(ply - 1) % 2]}: ${facts.filter(Boolean).join(", ")}.`;
}

function goTo(ply) {
  const moves = movesOf(view.game);
  view.ply = Math.max(0, Math.min(moves.length, ply));
  byId("board").replaceChildren(drawBoard(moves.slice(0, view.ply)));
  byId("move-details").textContent = describeMove(view.game, view.ply);
  [...byId("move-list").children].forEach((button, index) => button.classList.toggle("current", index + 1 === view.ply));
  document.dispatchEvent(new CustomEvent("position", { detail: { game: view.game, ply: view.ply } }));
}

/** Goes to `ply`, and makes the address say so. */
function step(ply) {
  goTo(ply);
  history.replaceState(null, "", `#game=${view.game.number}&ply=${view.ply}`);
}

function openGame(game, ply, move = step) {
  view.game = game;
  const [first, second] = game.players.map((name, side) => html("span", { class: SIDES[side] }, name));
  byId("replay").hidden = false;
  byId("game-title").replaceChildren(`Round ${game.round}: `, first, " against ", second, `, ${game.result} (${REASONS[game.reason]})`);
  byId("move-list").replaceChildren(...movesOf(game).map(([column, , score, , bound], index) => {
    const note = index < game.opening.length ? "opening" : scoreText(score, bound);
    const button = html("button", { class: SIDES[index % 2] }, html("strong", {}, column), ` ${note}`);
    button.onclick = () => step(index + 1);
    return button;
  }));
  const evidence = game.fault ? [game.fault.detail, game.fault.exit_status, ...game.fault.stderr] : [];
  byId("fault").textContent = evidence.filter(Boolean).join("\n");
  move(ply);
  showList();
}

function openAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const game = games[address.get("game") - 1] ?? games[0];
  if (!game) return showList();
  view.page = Math.floor(Math.max(0, view.listed.indexOf(game)) / PAGE_SIZE);
  const ply = parseInt(address.get("ply"));
  openGame(game, Number.isNaN(ply) ? Infinity : ply, goTo);
}

byId("player-filter").append(...summary.players.map(({ name }) => html("option", { value: name }, name)));
byId("reason-filter").append(...Object.keys(summary.endings).map((value) => html("option", { value }, REASONS[value])));
for (const name of ["player", "reason", "round"]) byId(`${name}-filter`).oninput = filterList;
byId("previous-page").onclick = () => { view.page--; showList(); };
byId("next-page").onclick = () => { view.page++; showList(); };
byId("to-start").onclick = () => step(0);
byId("back").onclick = () => step(view.ply - 1);
byId("forward").onclick = () => step(view.ply + 1);
byId("to-end").onclick = () => step(Infinity);
document.onkeydown = (event) => {
  const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (change && view.game && !event.altKey && !event.target.matches("input, select")) step(view.ply + change);
};
window.onhashchange = openAddress;
openAddress();
