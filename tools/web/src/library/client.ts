// The page's side of the library. Every call runs in a worker, which a crash or a stop replaces.
import { unpack } from "./bytes";
import type { Call, Question, Reply, Result } from "./calls";
import type { Rows } from "./rows";

export class Stopped extends Error {}

export class Crashed extends Error {
  constructor(cause: string) {
    super(`dunelog crashed on that (${cause}), and has been restarted. Your games are untouched.`);
  }
}

export type Run = <Operation extends keyof Rows>(
  operation: Operation,
  call?: Call,
) => Promise<Result<Rows[Operation]>>;

interface Job extends Question {
  resolve(answer: unknown): void;
  reject(cause: unknown): void;
}

let code: Promise<WebAssembly.Module> | undefined;
let script: string | undefined;

/** A worker and its queue. */
export class Lane {
  private worker?: Worker;
  private jobs: Job[] = [];

  constructor(private readonly onProgress?: (done: number, total: number) => void) {}

  run: Run = (operation, call = {}) => this.ask({ operation, call });

  async ask<Answer>(question: Question): Promise<Answer> {
    code ??= unpack("module").then((bytes) => WebAssembly.compile(bytes));
    const compiled = await code;
    return new Promise((resolve, reject) => {
      this.jobs.push({ ...question, resolve: resolve as Job["resolve"], reject });
      this.send(question, compiled);
    });
  }

  /** A running operation cannot be interrupted without shared memory, which a file is denied. */
  stop() {
    this.retire();
    for (const job of this.jobs.splice(0)) job.reject(new Stopped());
  }

  private retire() {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private send({ operation, call }: Question, compiled: WebAssembly.Module) {
    if (!this.worker) {
      script ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
      this.worker = new Worker(script);
      this.worker.onmessage = ({ data }) => this.receive(data, compiled);
      this.worker.onerror = (event) => {
        event.preventDefault();
        this.receive({ crash: event.message || "its worker did not start" }, compiled);
      };
      this.worker.postMessage(compiled);
    }
    this.worker.postMessage({ operation, call });
  }

  private receive(reply: Reply, compiled: WebAssembly.Module) {
    if ("done" in reply) {
      this.onProgress?.(reply.done, reply.total);
    } else if ("answer" in reply) {
      this.jobs.shift()?.resolve(reply.answer);
    } else {
      this.retire();
      this.jobs.shift()?.reject(new Crashed(reply.crash));
      for (const job of this.jobs) this.send(job, compiled);
    }
  }
}

/** For what takes no time. app/work.ts is for the rest. */
export const quick = new Lane();
export const run = quick.run;
