/** What passes between the package and its worker. */

/** What the lines are: commands of the text protocol, or typed calls as JSON. */
export type Service = "protocol" | "calls";

/** The files that the module takes in after it has started. */
export type Asset = "network" | "book" | "proof";

/** What the worker does at once, even during a search. Each gets a reply, in order. */
export type Request =
  | { kind: "start"; wasm: ArrayBuffer; service: Service }
  | { kind: Asset; name: string; bytes: ArrayBuffer }
  | { kind: "read"; game: string };

export type ToWorker = Request | { kind: "lines"; lines: string[] };

export type FromWorker =
  | { kind: "reply"; text: string }
  | { kind: "refusal"; cause: string }
  | { kind: "text"; text: string }
  | { kind: "book"; name: string }
  | { kind: "quit" }
  | { kind: "failure"; cause: string };

/** The words of anything that was thrown. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** JSON would write `NaN` and `Infinity` as `null`, which means "not given". As text they are refused. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, it) =>
    typeof it === "number" && !Number.isFinite(it) ? String(it) : it,
  );
}
