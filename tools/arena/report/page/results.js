// Ratings, the sequential test, the crosstable, matches and endings.

const strength = (player) => player.rating?.value ?? share(player) ?? 0;
const ranking = [...summary.players].sort((a, b) => strength(b) - strength(a));

function share({ wins, draws, losses }) {
  const games = wins + draws + losses;
  return games ? (wins + draws / 2) / games : null;
}

function estimate(figure, digits) {
  if (!figure) return "–";
  return fixed(figure.value, digits) + (figure.error == null ? "" : ` ± ${fixed(figure.error, digits)}`);
}

function showHeading() {
  const format = summary.format.replace("_", " ");
  const names = summary.players.map((player) => player.name);
  document.title = names.length === 2 ? names.join(" against ") : `A ${format} of ${names.length} players`;
  byId("title").textContent = document.title;
  byId("subtitle").textContent =
    `${summary.rules}, ${summary.games} of ${summary.scheduled_games} games. ` +
    `The first player's share: ${percent(share(summary.first_player))}.`;
  byId("warnings").append(...summary.warnings.map((text) => html("li", {}, `Warning: ${text}.`)));
}

function showRatings() {
  const interval = ({ value, error }) => [value - (error ?? 0), value + (error ?? 0)];
  const ends = ranking.flatMap((player) => (player.rating ? interval(player.rating) : []));
  const x = scale(Math.min(0, ...ends), Math.max(0, ...ends), 6, 234);
  const errorBar = (rating) => {
    const [low, high] = interval(rating).map(x);
    return svg("svg", { width: 240, height: 20, "aria-hidden": true },
      svg("path", { class: "axis", d: `M${x(0)} 0v20` }),
      svg("path", { class: "curve", d: `M${low} 5v10m0-5H${high}m0-5v10` }),
      svg("circle", { class: "mark", cx: x(rating.value), cy: 10, r: 3.5 }));
  };
  const rows = ranking.map((player, index) => [
    index + 1, words(player.name), estimate(player.rating, 0), player.rating ? errorBar(player.rating) : "",
    player.wins, player.draws, player.losses, percent(share(player)), player.faults,
    fixed(player.ms_per_move, 1), words(player.limits),
  ]);
  const figures = ["Elo", "", "Won", "Drawn", "Lost", "Score", "Faults", "ms/move"];
  byId("ratings").append(table(["#", words("Name", "th"), ...figures, words("Limits", "th")], rows));
}

function showSprt({ elo0, elo1, alpha, beta, model, llr, bounds, conclusion, course }) {
  const values = [...bounds, ...course.map(([, value]) => value)];
  const pairs = course.at(-1)[0];
  const [left, right, top, bottom] = [50, 700, 20, 220];
  const x = scale(0, pairs, left, right);
  const y = scale(Math.min(...values), Math.max(...values), bottom, top);
  const level = (value, style, label) => [
    svg("path", { class: style, d: `M${left} ${y(value)}H${right}` }),
    svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, fixed(value, 2)),
    svg("text", { x: right + 8, y: y(value) + 4 }, label),
  ];
  const verdict = conclusion === "inconclusive" ? "Inconclusive" : `${conclusion.toUpperCase()} accepted`;
  byId("sprt").hidden = false;
  byId("sprt").append(
    html("p", {}, html("strong", {}, `${verdict}. `),
      `LLR ${fixed(llr, 2)}; H0 is ${elo0} and H1 is ${elo1} ${model} Elo, with α = ${alpha} and β = ${beta}.`),
    svg("svg", { class: "chart", viewBox: "0 0 740 250", role: "img", "aria-label": "The LLR after each pair" },
      ...level(0, "axis", ""), ...level(bounds[0], "lower", "H0"), ...level(bounds[1], "upper", "H1"),
      svg("polyline", { class: "curve", points: course.map(([pair, value]) => `${x(pair)},${y(value)}`).join(" ") }),
      svg("text", { x: left, y: bottom + 22 }, "0"),
      svg("text", { x: right, y: bottom + 22, "text-anchor": "end" }, `${pairs} pairs`)));
}

function showCrosstable() {
  const find = (a, b) => summary.matches.find(({ players }) => players[0] === a.name && players[1] === b.name);
  const cell = (row, column) => {
    const mirrored = find(column, row);
    const score = find(row, column) ?? (mirrored && { ...mirrored, wins: mirrored.losses, losses: mirrored.wins });
    const taken = score && share(score);
    if (taken == null) return "";
    const tint = `var(${taken > 0.5 ? "--good" : "--bad"}) ${Math.abs(taken - 0.5) * 80}%`;
    const title = `+${score.wins} =${score.draws} -${score.losses}`;
    return html("td", { title, style: `background: color-mix(in srgb, ${tint}, transparent)` }, percent(taken));
  };
  const rows = ranking.map((row, index) => [index + 1, words(row.name), ...ranking.map((column) => cell(row, column))]);
  byId("crosstable").append(table(["#", words("Name", "th"), ...ranking.map((_, index) => index + 1)], rows));
}

function showMatches() {
  const rows = summary.matches.map((match) => [
    ...match.players.map((name) => words(name)), `+${match.wins} =${match.draws} -${match.losses}`,
    estimate(match.elo, 1), estimate(match.nelo, 1), percent(match.los), match.pairs.join(", "), match.split_pairs,
  ]);
  const figures = ["Games", "Elo", "nElo", "LOS", "LL, LD, WL+DD, WD, WW", "Split 1-1"];
  byId("matches").append(table([words("Player", "th"), words("Opponent", "th"), ...figures], rows));
}

function showEndings() {
  const bar = (part) => svg("svg", { width: 240, height: 12, "aria-hidden": true },
    svg("rect", { class: "mark", width: Math.max(1, 240 * part), height: 12 }));
  const rows = Object.entries(summary.endings).map(([reason, count]) =>
    [words(REASONS[reason]), count, percent(count / summary.games), bar(count / summary.games)]);
  byId("endings").append(table([words("Reason", "th"), "Games", "Share", ""], rows));
}

showHeading();
showRatings();
if (summary.sprt) showSprt(summary.sprt);
showCrosstable();
showMatches();
showEndings();
