// The page's end of a worker that runs the library.

import type { Calls, Reply } from "./protocol";

/** Thrown at whoever waits for an answer that is no longer wanted. */
export class Cancelled extends Error {}

/** A search ends by its own limit well before this. It guards against work that counts no time. */
const LONGEST_WAIT_MS = 30_000;

const WASM = "chesspuz.wasm";
const WORKER = "worker.js";

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  if (location.protocol === "file:") {
    throw new Error(
      "A browser does not run this page from a file. Serve its folder, as with " +
        "“python3 -m http.server”, and open the address that the server gives.",
    );
  }
  if (typeof WebAssembly === "undefined") {
    throw new Error("This page needs WebAssembly, which this browser lacks or has turned off.");
  }
  const download = fetch(WASM).then((file) => (file.ok ? file.arrayBuffer() : Promise.reject()));
  const bytes = await download.catch(() => Promise.reject(missing(WASM)));
  return WebAssembly.compile(bytes).catch((error: unknown) => {
    throw new Error(`${WASM} is damaged, or this browser is too old for it. ${error}`);
  });
}

function missing(file: string): Error {
  return new Error(`${file} could not be loaded. It must stand beside the page. Try a reload.`);
}

/** A worker that has been downloaded and has the library, so that no wait for it counts as work. */
async function hire(): Promise<Worker> {
  compiled ??= compile();
  const module = await compiled;
  const worker = new Worker(WORKER);
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(missing(WORKER));
    worker.onmessage = ({ data }) =>
      data === null
        ? reject(new Error("The browser has no memory for chesspuz."))
        : resolve(worker);
    worker.postMessage(module);
  });
}

interface Waiter {
  resolve(reply: string): void;
  reject(reason: Error): void;
}

export class Library {
  private worker: Promise<Worker> | undefined;
  /** In the order asked, which is the order of the answers. */
  private waiters: Waiter[] = [];
  private watchdog = 0;

  /** Fails with the reason if the library cannot run here. */
  start(): Promise<Worker> {
    this.worker ??= hire().then((worker) => {
      worker.onmessage = ({ data }: MessageEvent<string | null>) => this.hear(data);
      return worker;
    });
    return this.worker;
  }

  async ask<K extends keyof Calls>(call: K, request: Calls[K][0]): Promise<Calls[K][1]> {
    // A lone surrogate would be written as an escape that Rust refuses.
    const json = JSON.stringify({ call, ...request }, (_, value) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
    );
    const text = await new Promise<string>((resolve, reject) => {
      this.waiters.push({ resolve, reject });
      const own = this.start();
      const send = (worker: Worker) => {
        worker.postMessage(json);
        this.watch();
      };
      own.then(
        (worker) => own === this.worker && send(worker),
        (error: Error) => own === this.worker && this.stop(error),
      );
    });
    const reply: Reply<Calls[K][1]> = JSON.parse(text);
    if ("error" in reply) throw new Error(reply.error);
    return reply.ok;
  }

  /** Ends whatever is running. The next question starts a new worker. */
  cancel(): void {
    if (this.waiters.length > 0) this.stop(new Cancelled());
  }

  private hear(reply: string | null): void {
    if (reply === null) {
      this.stop(new Error("chesspuz crashed or ran out of memory on this puzzle."));
    } else {
      this.waiters.shift()?.resolve(reply);
      this.watch();
    }
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.waiters.length > 0) {
      const giveUp = () => this.stop(new Error("This takes too long for a browser."));
      this.watchdog = window.setTimeout(giveUp, LONGEST_WAIT_MS);
    }
  }

  private stop(reason: Error): void {
    clearTimeout(this.watchdog);
    const end = (worker: Worker) => {
      worker.onmessage = null;
      worker.terminate();
    };
    this.worker?.then(end, () => undefined);
    this.worker = undefined;
    for (const waiter of this.waiters.splice(0)) waiter.reject(reason);
  }
}

/** Reads, paints and judges, which never take long. */
export const quick = new Library();
/** Searches the puzzle on the screen, and so is cancelled when that changes. */
export const searching = new Library();
/** Finds a hint or makes a puzzle, for someone who waits and may change his mind. */
export const errands = new Library();
