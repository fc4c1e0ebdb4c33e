/** The worker, on any platform. */

import {
  type Asset,
  causeOf,
  type FromWorker,
  type Request,
  type Service,
  type ToWorker,
} from "../messages.js";
import { type Asyncified, Coroutine } from "./coroutine.js";
import * as glue from "./glue.js";
import { connect, flush, giveLines, type Host } from "./host.js";

const LOADERS: Record<Asset, (name: string, bytes: Uint8Array) => unknown> = {
  network: glue.load_network,
  book: glue.load_book,
  proof: glue.load_proof,
};

/** Makes the handler of the worker's messages. */
export function listener(post: (message: FromWorker) => void, nextTurn: Host["nextTurn"]) {
  function start(wasm: ArrayBuffer, service: Service) {
    const module = glue.initSync({ module: wasm }) as glue.InitOutput & Asyncified;
    const coroutine = new Coroutine(module, glue.reserve);
    connect({
      coroutine,
      nextTurn,
      print: (text) => post({ kind: "text", text }),
      useBook: (name) => post({ kind: "book", name }),
    });
    coroutine
      .run(service === "protocol" ? glue.serve_protocol : glue.serve_calls)
      .finally(flush)
      .then(
        () => post({ kind: "quit" }),
        (error) => post({ kind: "failure", cause: causeOf(error) }),
      );
  }

  function answer(request: Request): string {
    if (request.kind === "read") return glue.read(request.game);
    if (request.kind !== "start")
      return `${LOADERS[request.kind](request.name, new Uint8Array(request.bytes)) ?? ""}`;
    start(request.wasm, request.service);
    return "";
  }

  return (message: ToWorker) => {
    if (message.kind === "lines") return giveLines(message.lines);
    try {
      post({ kind: "reply", text: answer(message) });
    } catch (error) {
      post({ kind: "refusal", cause: causeOf(error) });
    }
  };
}
