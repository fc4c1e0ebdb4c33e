// The data, and builders that put text on the page only as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const summary = data.summary;

const REASONS = {
  line: data.line,
  full_board: "full board",
  illegal_move: "illegal move",
  time: "loss on time",
  hang: "hang",
  crash: "crash",
};

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A table cell for words. Anything else in a row is set as a figure. */
const words = (text, tag = "td") => html(tag, { class: "text", title: text }, text);

function table(headings, rows) {
  const cell = (tag) => (content) => (content instanceof HTMLTableCellElement ? content : html(tag, {}, content));
  const head = html("thead", {}, html("tr", {}, ...headings.map(cell("th"))));
  const body = html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell("td")))));
  return html("div", { class: "scroll" }, html("table", {}, head, body));
}

const fixed = (value, digits) => (value == null ? "–" : value.toFixed(digits).replace(/^-(?=[0.]*$)/, ""));
const percent = (share) => (share == null ? "–" : `${fixed(100 * share, 1)}%`);

/** The linear map that takes `low` to `from` and `high` to `to`. */
const scale = (low, high, from, to) => (value) => from + ((value - low) / (high - low || 1)) * (to - from);
