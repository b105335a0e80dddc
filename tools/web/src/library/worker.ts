// The worker: it is sent the compiled module, and then answers questions one at a time.
import type { Question, Reply } from "./calls";
import { Module } from "./module";

const PROGRESS_EVERY_MS = 100;
const MOST_KEPT_BYTES = 256 << 20;

let code: WebAssembly.Module;
let module: Module | undefined;
let toldAt = 0;

const reply = (message: Reply) => postMessage(message);

function progress(done: number, total: number) {
  if (performance.now() - toldAt < PROGRESS_EVERY_MS) return;
  toldAt = performance.now();
  reply({ done, total });
}

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Question>) => {
  if (data instanceof WebAssembly.Module) {
    code = data;
    return;
  }
  const { operation, call } = data as Question;
  try {
    toldAt = performance.now();
    module ??= new Module(code, progress);
    reply({
      answer: operation === "vocabulary" ? module.vocabulary() : module.run(operation, call),
    });
    if (module.size > MOST_KEPT_BYTES) module = undefined;
  } catch (cause) {
    reply({ crash: cause instanceof Error ? cause.message : String(cause) });
  }
};
