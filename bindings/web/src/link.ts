/** Starts a worker with the module, supplies its files, and carries messages until it ends. */

import { blame, bookSource, networkSource, type Source, wasmSource } from "./files.js";
import {
  type Asset,
  causeOf,
  type FromWorker,
  type Request,
  type Service,
  type ToWorker,
} from "./messages.js";
import type { Address, FileOptions } from "./types.js";

/** What browsers and Node do differently. */
export interface Platform {
  workerSource(options: FileOptions): Source;
  spawn(
    script: Address,
    onMessage: (message: FromWorker) => void,
    onFailure: (cause: string) => void,
  ): Thread;
  load(file: Address, signal: AbortSignal, onBytes: (bytes: number) => void): Promise<ArrayBuffer>;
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
  /** The books that have been asked for, by their name. */
  readonly #books = new Map<string | undefined, Promise<void>>();
  /** The name of the package's book for the board in use, whether or not there is one. */
  #bookInUse = "7x6";
  readonly #downloads = new AbortController();
  /** What every later use gets, once the worker has ended. */
  #end: Error | undefined;

  /** Gets each line that the module prints. */
  onLine: (line: string) => void = () => {};
  readonly closed = this.#closed.promise;
  networkLoaded = Promise.resolve();
  /** When the latest download of a book began, by `performance.now()`. */
  bookSentAt = Number.NEGATIVE_INFINITY;

  private constructor(platform: Platform, files: FileOptions) {
    this.#files = files;
    this.#platform = platform;
    this.#thread = platform.spawn(
      platform.workerSource(files).address(),
      (message) => this.#receive(message),
      (cause) => this.close(cause),
    );
  }

  static async open(platform: Platform, service: Service, files: FileOptions): Promise<Link> {
    let link: Link | undefined;
    try {
      link = new Link(platform, files);
      const wasm = await link.#load("engine", wasmSource(files).address());
      await link.ask({ kind: "start", wasm, service }, wasm);
    } catch (error) {
      // A worker that fails ends the download, whose error then hides the cause.
      const workerError = link ? link.#end : error;
      const source = workerError ? platform.workerSource(files) : wasmSource(files);
      link?.close();
      throw new Error(`cannot start the engine: ${blame(source, workerError ?? error).message}`);
    }
    link.networkLoaded = link.#offer("network", networkSource(files));
    return link;
  }

  /** Fetches the book for the board in use, unless that has begun already. */
  loadBook(): Promise<void> {
    const book = bookSource(this.#files, this.#bookInUse);
    if (!this.#books.has(book?.name)) this.bookSentAt = performance.now();
    const loaded = this.#books.get(book?.name) ?? this.#offer("book", book);
    this.#books.set(book?.name, loaded);
    return loaded;
  }

  /** Gives `file` to the module, and resolves with its reply. */
  async supply(kind: Asset, file: Address | File): Promise<string> {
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
  #offer(kind: Asset, source: Source | undefined): Promise<void> {
    const supply = async () => {
      if (!source) return;
      try {
        await this.supply(kind, source.address());
      } catch (error) {
        throw this.#end ?? blame(source, error);
      }
    };
    const loaded = supply();
    loaded.catch(() => {});
    return loaded;
  }

  #load(kind: Asset | "engine", file: Address): Promise<ArrayBuffer> {
    const onBytes = (bytes: number) => this.#files.onDownload?.(kind, bytes);
    return this.#platform.load(file, this.#downloads.signal, onBytes).catch((error) => {
      throw new Error(`${file}: ${causeOf(error)}`);
    });
  }
}
