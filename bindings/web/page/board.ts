/** Draws the board: one button for each column, with its hint above. */

import type { Analysis, Assessment, Board, Cell } from "fourfold";
import { byId, html, setChildren, setUsable } from "./dom.js";
import { briefWorth, type Colours, parity, worth } from "./words.js";

/** Something drawn on a cell. Later marks cover earlier ones. */
export interface Mark extends Cell {
  style: string;
  label?: string;
}

export interface Scene {
  board: Board;
  lastMove: number | undefined;
  analysis: Analysis | undefined;
  /** Whether the best columns have a border. */
  showsBest: boolean;
  showsThreats: boolean;
  /** Whether cells are named as in explanations, like `d1`. */
  showsCells: boolean;
  marks: Mark[];
  colours: Colours;
  isOpen: boolean;
}

const frame = byId("board", HTMLFieldSetElement);
/** The elements stay from one scene to the next, which keeps the focus and lets a disc fall once. */
let columns: { button: HTMLElement; hint: HTMLElement; cells: HTMLElement[] }[] = [];

export function onColumn(play: (column: number) => void): void {
  frame.addEventListener("click", ({ target }) => columnOf(target) < 0 || play(columnOf(target)));
}

/** Moves the focus by a column, or from elsewhere to the middle one. */
export function moveFocus(step: -1 | 1): void {
  const column = columnOf(document.activeElement);
  columns[column < 0 ? Math.floor(columns.length / 2) : column + step]?.button.focus();
}

function columnOf(target: EventTarget | null): number {
  return columns.findIndex(({ button }) => target instanceof Node && button.contains(target));
}

export function drawBoard(scene: Scene): void {
  const { board, analysis, colours, isOpen } = scene;
  if (columns.length !== board.width || columns[0]?.cells.length !== board.height) build(board);
  frame.className = `${board.side_to_move}-to-move ${board.winning_cells.length ? "won" : ""}`;
  frame.classList.toggle("named", scene.showsCells);
  const threats = scene.showsThreats ? threatsOn(board) : [];
  const marks: Mark[] = [...threats, ...scene.marks];
  columns.forEach(({ button, hint, cells }, column) => {
    const assessment = analysis?.columns[column];
    const discs = (board.cells[column] ?? []).flatMap((disc) => disc ?? []);
    const states = cells.map((_, row) => statesOf(scene, column, row, discs.length));
    cells.forEach((cell, row) => {
      cell.className = ["cell", discs[row] ?? "", ...(states[row] ?? [])].join(" ");
      const own = marks.filter((it) => it.column === column && it.row === row);
      setChildren(
        cell,
        own.map((it) => html("span", { class: `mark ${it.style}`, "data-label": it.label ?? "" })),
      );
    });
    const isBest = scene.showsBest && !!assessment && isAsGood(assessment, analysis);
    drawHint(hint, assessment, isBest);
    setUsable(button, isOpen && board.legal_moves.includes(column));

    const name = `Column ${column + 1}${assessment ? `, ${worth(assessment)}` : ""}`;
    const stack = discs.map(
      (it, row) => colours[it] + (states[row]?.includes("winning") ? " winning" : ""),
    );
    const contents = [
      stack.length ? `From the bottom: ${stack.join(", ")}` : "Empty",
      ...threats
        .filter((it) => it.column === column)
        .map((it) => `${colours[it.player]} threatens row ${it.row + 1}`),
    ];
    button.setAttribute("aria-label", `${name}${isBest ? ", best" : ""}. ${contents.join(". ")}`);
  });
}

function build({ width, height }: Board): void {
  frame.style.setProperty("--columns", `${width}`);
  frame.style.setProperty("--rows", `${height}`);
  columns = Array.from({ length: width }, (_, column) => {
    const letter = String.fromCharCode("a".charCodeAt(0) + column);
    const cells = Array.from({ length: height }, (_, row) =>
      html("span", { "data-name": `${letter}${row + 1}` }),
    );
    for (const [row, cell] of cells.entries()) cell.style.setProperty("--fall", `${height - row}`);
    const hint = html("span", {});
    const number = html("span", { class: "number", "data-letter": letter }, `${column + 1}`);
    const stack = html("span", { class: "stack" }, ...cells);
    // The words stand in the order of the label, by which speech input finds the button.
    return { button: html("button", { type: "button" }, number, " ", hint, stack), hint, cells };
  });
  frame.replaceChildren(...columns.map(({ button }) => button));
}

function threatsOn({ threats }: Board) {
  return (["first", "second"] as const).flatMap((player) =>
    threats[player].map((it) => ({ ...it, player, style: `threat ${player}`, label: parity(it) })),
  );
}

function statesOf({ board, lastMove }: Scene, column: number, row: number, discs: number) {
  const states = {
    last: column === lastMove && row === discs - 1,
    winning: board.winning_cells.some((it) => it.column === column && it.row === row),
    landing: row === discs,
  };
  return Object.entries(states).flatMap(([state, isSet]) => (isSet ? state : []));
}

/** Where the length of a result is unknown, every column that is proven as much counts. */
function isAsGood(
  { column, verdict, bounds }: Assessment,
  { best_move, columns }: Analysis,
): boolean {
  const best = columns[best_move ?? -1];
  return (
    column === best_move ||
    (!!verdict && verdict === best?.verdict && bounds.lower === best.bounds.lower)
  );
}

function drawHint(hint: HTMLElement, assessment: Assessment | null | undefined, isBest: boolean) {
  hint.className = `hint ${assessment ? (assessment.verdict ?? "open") : ""} ${isBest ? "best" : ""}`;
  hint.dataset.brief = assessment ? briefWorth(assessment) : "";
  const [first = "", ...rest] = assessment ? worth(assessment).split(" ") : [];
  hint.replaceChildren(
    html("b", {}, first),
    html("span", {}, rest.length ? ` ${rest.join(" ")}` : ""),
  );
}
