// One instance of the WebAssembly module: its imports, its memory, and the calls of dunelog.h.
import {
  ConsoleStdout,
  Directory,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
} from "@bjorn3/browser_wasi_shim";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesOf, textOf } from "./bytes";
import {
  BAD_INPUT,
  type Bytes,
  type Call,
  COUNTS,
  FOLDER,
  NAME_KINDS,
  type Options,
  type Problem,
  type Result,
  type Source,
  type Vocabulary,
} from "./calls";
import { isSigned, publicKey } from "./seals";

type Pair = [name: string, value: string];

function pairsOf(options: Options): Pair[] {
  return Object.entries(options).flatMap(([name, value]) =>
    value === undefined || value === false
      ? []
      : [value].flat().map((item): Pair => [name, `${item}`]),
  );
}

const entriesOf = (files: readonly Source[] = []) =>
  files.map(({ name, data }): [string, Inode] => [name, new File(bytesOf(data))]);

export class Module {
  private readonly exports: WebAssembly.Exports;
  private readonly memory: WebAssembly.Memory;
  private readonly files = new Map<string, Inode>();
  private readonly digests = new Map<number, ReturnType<typeof sha256.create>>();
  private readonly ledger: number;
  private lent: number[] = [];
  private output: Bytes[] = [];
  private problems: Problem[] = [];

  constructor(
    code: WebAssembly.Module,
    private readonly onProgress: (done: number, total: number) => void,
  ) {
    const silent = new ConsoleStdout(() => {});
    const folder = new PreopenDirectory(".", this.files);
    const wasi = new WASI([], [], [new OpenFile(new File([])), silent, silent, folder], {
      debug: false,
    });
    this.exports = new WebAssembly.Instance(code, {
      wasi_snapshot_preview1: wasi.wasiImport,
      env: this.imports(),
    }).exports;
    this.memory = this.exports.memory as WebAssembly.Memory;
    wasi.initialize({ exports: { ...this.exports, memory: this.memory } });
    this.ledger = this.handle("dunelog_open", 0);
  }

  /** Memory never shrinks, so a large one is better thrown away. */
  get size(): number {
    return this.memory.buffer.byteLength;
  }

  /** As tools/web/module/script.h declares them. */
  private imports() {
    return {
      script_output: (at: number, size: number) => this.output.push(this.bytes(at, size).slice()),
      script_problem: (status: number, message: number) =>
        this.problems.push({ status, message: this.text(message) }),
      script_progress: this.onProgress,
      script_digest_begin: (state: number) => void this.digests.set(state, sha256.create()),
      script_digest_add: (state: number, at: number, size: number) =>
        void this.digests.get(state)?.update(this.bytes(at, size)),
      script_digest_end: (state: number, digest: number) =>
        this.digests.get(state)?.digestInto(this.bytes(digest, 32)),
      script_read_key: (path: number, to: number) => {
        const file = this.files.get(this.text(path));
        const key = file instanceof File ? publicKey(textOf(file.data)) : undefined;
        if (key) this.bytes(to, 32).set(key);
        return key !== undefined;
      },
      script_signed: (key: number, signature: number, text: number) =>
        isSigned(this.bytes(key, 32), this.bytes(signature, 64), bytesOf(this.text(text))),
    };
  }

  private bytes(at: number, size?: number): Bytes {
    return new Uint8Array(this.memory.buffer, at >>> 0, size);
  }

  private text(at: number): string {
    const rest = this.bytes(at);
    return at === 0 ? "" : textOf(rest.subarray(0, rest.indexOf(0)));
  }

  /** A copy in the module's memory, with a zero after it, until the operation ends. */
  private lend(data: string | Bytes): number {
    const bytes = bytesOf(data);
    const at = this.invoke("malloc", bytes.length + 1);
    if (at === 0) throw new Error("out of memory");
    this.lent.push(at);
    this.bytes(at).set(bytes);
    this.bytes(at)[bytes.length] = 0;
    return at;
  }

  private release() {
    for (const at of this.lent) this.invoke("free", at);
    this.lent = [];
  }

  private invoke(name: string, ...values: (number | string)[]): number {
    const called = this.exports[name];
    if (typeof called !== "function") throw new Error(`the module has no ${name}`);
    return called(...values.map((value) => (typeof value === "string" ? this.lend(value) : value)));
  }

  private handle(maker: string, parent: number): number {
    const slot = this.lend(new Uint8Array(4));
    if (this.invoke(maker, slot, parent) !== 0) throw new Error("out of memory");
    return new DataView(this.memory.buffer).getUint32(slot >>> 0, true);
  }

  private operate(request: number, operation: string, call: Call): number {
    for (const { name, data } of call.targets ?? []) {
      const bytes = bytesOf(data);
      const status = this.invoke(
        "dunelog_request_add_bytes",
        request,
        name,
        this.lend(bytes),
        bytes.length,
      );
      this.release();
      if (status !== 0) return status;
    }
    if (call.folder && this.invoke("dunelog_request_add_target", request, FOLDER) !== 0)
      throw new Error("out of memory");
    for (const [name, value] of pairsOf(call.options ?? {})) {
      const status = this.invoke("dunelog_request_set", request, name, value);
      if (status !== 0) return status;
    }
    const [name, argument = call.argument ?? 0] = operation.split(" ");
    return this.invoke(
      `${`bridge_${name}` in this.exports ? "bridge" : "dunelog"}_${name}`,
      request,
      argument,
    );
  }

  /** The structs of tools/report/report.h are all pointers and sizes, of 32 bits each. */
  private report(targets: readonly Source[], options: Pair[]): number {
    const structs = (words: number[]) => this.lend(new Uint8Array(new Uint32Array(words).buffer));
    const targetWords = targets.flatMap(({ name, data }) => {
      const bytes = bytesOf(data);
      return [this.lend(name), this.lend(bytes), bytes.length];
    });
    const optionWords = options.flat().map((text) => this.lend(text));
    return this.invoke(
      "bridge_report",
      this.ledger,
      structs(targetWords),
      targets.length,
      structs(optionWords),
      options.length,
    );
  }

  private failure(request: number) {
    const place = this.lend(new Uint8Array(16));
    this.invoke("dunelog_request_error_place", request, place, place + 8);
    const numbers = new DataView(this.memory.buffer, place >>> 0);
    const told = this.problems.find((problem) => problem.status >= BAD_INPUT)?.message;
    return {
      message: this.text(this.invoke("dunelog_request_message", request)) || (told ?? ""),
      line: numbers.getUint32(0, true),
      column: numbers.getUint32(8, true),
    };
  }

  run(operation: string, call: Call): Result<unknown> {
    this.output = [];
    this.problems = [];
    this.files.clear();
    for (const [name, file] of entriesOf(call.files)) this.files.set(name, file);
    if (call.folder) this.files.set(FOLDER, new Directory(entriesOf(call.folder)));
    const request = this.handle("dunelog_request_new", this.ledger);
    this.invoke("bridge_listen", request);
    const status =
      operation === "report"
        ? this.report(call.targets ?? [], pairsOf(call.options ?? {}))
        : this.operate(request, operation, call);
    const rows = this.invoke("bridge_rows");
    if (rows === 0) throw new Error("out of memory");
    const count = (name: string) => Number(this.invoke("dunelog_request_count", request, name));
    const result: Result<unknown> = {
      status,
      rows: JSON.parse(`[${this.text(rows).slice(0, -1)}]`),
      output: this.output,
      problems: this.problems,
      failure: status >= BAD_INPUT ? this.failure(request) : undefined,
      counts: Object.fromEntries(COUNTS.map((name) => [name, count(name)])) as Result<0>["counts"],
    };
    this.invoke("dunelog_request_free", request);
    this.release();
    return result;
  }

  /** What a function gives for the indexes from 0, until it gives 0. */
  private list(name: string, subject: string): number[] {
    const items: number[] = [];
    for (;;) {
      const item = this.invoke(name, subject, items.length);
      if (item === 0) return items;
      items.push(item);
    }
  }

  vocabulary(): Vocabulary {
    const ask = (name: string, ...values: string[]) => this.text(this.invoke(name, ...values));
    const namesOf = (kind: string) => this.list("dunelog_name", kind).map((at) => this.text(at));
    const names = Object.fromEntries(
      NAME_KINDS.map((kind) => [kind, namesOf(kind)]),
    ) as Vocabulary["names"];
    const titled = [
      names.faction,
      names.world,
      names.phase,
      names.territory,
      "arrakis",
      "tanks",
    ].flat();
    return {
      version: ask("dunelog_version"),
      names,
      titles: new Map(titled.map((name) => [name, ask("dunelog_title", name)])),
      natives: new Map(names.world.map((world) => [world, ask("dunelog_native", world)])),
      territories: names.territory.map((name) => ({
        name,
        terrain: ask("dunelog_terrain", name),
        sectors: this.list("dunelog_sector", name),
      })),
      schema: textOf(...this.run("schema", {}).output),
    };
  }
}
