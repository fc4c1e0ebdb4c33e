/** Starts a worker with the module, supplies its files, and carries messages until it ends. */

import { BOOKS } from "./books.js";
import {
  type Asset,
  causeOf,
  type FromWorker,
  type Request,
  type Service,
  type ToWorker,
} from "./messages.js";
import type { FileOptions } from "./types.js";

/** What browsers and Node do differently. */
export interface Platform {
  spawn(onMessage: (message: FromWorker) => void, onFailure: (cause: string) => void): Thread;
  load(
    file: string | URL,
    signal: AbortSignal,
    onBytes: (bytes: number) => void,
  ): Promise<ArrayBuffer>;
}

interface Thread {
  postMessage(message: ToWorker, transfer: ArrayBuffer[]): void;
  terminate(): void;
}

/** A promise with its two ends. Its rejection is no error if nobody listens. */
export class Pending<T> {
  resolve!: (value: T) => void;
  reject!: (error: Error) => void;
  readonly promise = new Promise<T>((resolve, reject) => {
    this.resolve = resolve;
    this.reject = reject;
  });

  constructor() {
    this.promise.catch(() => {});
  }
}

export class Link {
  readonly #platform: Platform;
  readonly #thread: Thread;
  readonly #replies: Pending<string>[] = [];
  readonly #closed = new Pending<void>();
  readonly #files: FileOptions;
  /** The books that have been asked for, by their address. */
  readonly #books = new Map<string, Promise<void>>();
  /** The name of the package's book for the board in use, whether or not there is one. */
  #bookInUse = "7x6";
  readonly #downloads = new AbortController();
  /** What every later use gets, once the worker has ended. */
  #end: Error | undefined;

  /** Gets each line that the module prints. */
  onLine: (line: string) => void = () => {};
  readonly closed = this.#closed.promise;
  networkLoaded = Promise.resolve();

  private constructor(platform: Platform, files: FileOptions) {
    this.#files = files;
    this.#platform = platform;
    this.#thread = platform.spawn(
      (message) => this.#receive(message),
      (cause) => this.close(cause),
    );
  }

  static async open(platform: Platform, service: Service, files: FileOptions): Promise<Link> {
    // Bundlers find the files by this very spelling.
    const { network = new URL("./fourfold.net", import.meta.url) } = files;
    const link = new Link(platform, files);
    try {
      const wasm = await link.#load("engine", new URL("./fourfold.wasm", import.meta.url));
      await link.ask({ kind: "start", wasm, service }, wasm);
    } catch (error) {
      // A worker that fails ends the download, whose error then hides the cause.
      const cause = causeOf(link.#end ?? error);
      link.close();
      throw new Error(`cannot start the engine: ${cause}`);
    }
    link.networkLoaded = link.#offer("network", network);
    return link;
  }

  /** Fetches the book for the board in use, unless that has begun already. */
  loadBook(): Promise<void> {
    const book = this.#files.book ?? BOOKS[this.#bookInUse]?.() ?? false;
    const loaded = this.#books.get(String(book)) ?? this.#offer("book", book);
    this.#books.set(String(book), loaded);
    return loaded;
  }

  /** Gives `file` to the module, and resolves with its reply. */
  async supply(kind: Asset, file: string | URL | File): Promise<string> {
    const isAddress = typeof file === "string" || file instanceof URL;
    const bytes = await (isAddress ? this.#load(kind, file) : file.arrayBuffer());
    return this.ask({ kind, name: isAddress ? String(file) : file.name, bytes }, bytes);
  }

  get isOpen(): boolean {
    return !this.#end;
  }

  async ask(request: Request, ...transfer: ArrayBuffer[]): Promise<string> {
    const reply = new Pending<string>();
    this.#post(request, transfer);
    this.#replies.push(reply);
    return reply.promise;
  }

  send(lines: string[]): void {
    this.#post({ kind: "lines", lines }, []);
  }

  /** Ends the worker, whether that is wanted or it has had a `failure`. */
  close(failure?: string): void {
    if (this.#end) return;
    this.#end = new Error(failure ? `the engine failed: ${failure}` : "the engine is closed");
    this.#thread.terminate();
    this.#downloads.abort();
    for (const pending of this.#replies) pending.reject(this.#end);
    if (failure) this.#closed.reject(this.#end);
    else this.#closed.resolve();
  }

  #post(message: ToWorker, transfer: ArrayBuffer[]): void {
    if (this.#end) throw this.#end;
    this.#thread.postMessage(message, transfer);
  }

  #receive(message: FromWorker): void {
    if (this.#end) return;
    if (message.kind === "reply") this.#replies.shift()?.resolve(message.text);
    if (message.kind === "refusal") this.#replies.shift()?.reject(new Error(message.cause));
    if (message.kind === "text") this.#deliver(message.text);
    if (message.kind === "book") {
      this.#bookInUse = message.name;
      this.loadBook();
    }
    if (message.kind === "quit") this.close();
    if (message.kind === "failure") this.close(message.cause);
  }

  #deliver(text: string): void {
    // A listener may close the engine. If it throws, the other lines must still come.
    for (const line of text.split("\n")) queueMicrotask(() => this.#end || this.onLine(line));
  }

  /** Supplies a file that the engine can do without, so a failure is no error if nobody listens. */
  #offer(kind: Asset, file: string | URL | false): Promise<void> {
    const loaded = new Pending<void>();
    if (file === false) loaded.resolve();
    else
      this.supply(kind, file).then(
        () => loaded.resolve(),
        (error) => loaded.reject(this.#end ?? error),
      );
    return loaded.promise;
  }

  #load(kind: Asset | "engine", file: string | URL): Promise<ArrayBuffer> {
    const onBytes = (bytes: number) => this.#files.onDownload?.(kind, bytes);
    return this.#platform.load(file, this.#downloads.signal, onBytes).catch((error) => {
      throw new Error(`${file}: ${causeOf(error)}`);
    });
  }
}
