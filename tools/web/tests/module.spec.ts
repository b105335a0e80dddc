// The module, as the page's own driver calls it, against the native program.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { textOf } from "../src/library/bytes";
import type { Source } from "../src/library/calls";
import { Module } from "../src/library/module";
import { expect, inRepository, native, nativeRows, test } from "./support";

const source = (name: string): Source => ({ name, data: readFileSync(inRepository(name)) });
const load = () =>
  new Module(
    new WebAssembly.Module(readFileSync(inRepository("build-page/module/dunelog.wasm"))),
    () => {},
  );

const CORPUS = [
  ...readdirSync(inRepository("corpus"), { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => `corpus/${name}`)
    .sort(),
  "tools/web/src/open/whole-game.dune",
  "tests/fixtures/dunebot-archive.jsonl",
];

const lines = (rows: unknown[]) => rows.map((row) => JSON.stringify(row));

test("the module gives the native program's rows on the whole corpus", () => {
  const module = load();
  const targets = CORPUS.map(source);
  const { names } = module.vocabulary();
  const trials: [string, Record<string, string | true>][] = [
    ...names.ruleset.map((rules): (typeof trials)[0] => ["audit", { rules }]),
    ...names.view.map((view): (typeof trials)[0] => [`show ${view}`, {}]),
    ["games", {}],
    ["log", {}],
    ["replay", {}],
    ...["faction", "world", "game"].map((by): (typeof trials)[0] => ["stats", { by }]),
    ["explain", { findings: true, rules: "publisher" }],
    ["diff", { to: "dunebot" }],
  ];
  expect(CORPUS.length).toBeGreaterThan(50);
  for (const [operation, options] of trials) {
    const flags = Object.entries(options).flatMap(([name, value]) =>
      value === true ? [`--${name}`] : [`--${name}`, value],
    );
    const wanted = lines(nativeRows([...operation.split(" "), ...CORPUS, "--whole", ...flags]));
    const got = lines(
      module.run(operation, { targets, options: { whole: true, flags: true, ...options } }).rows,
    );
    expect(wanted.length, operation).toBeGreaterThan(0);
    expect(got.length, operation).toBe(wanted.length);
    const differing = wanted.findIndex((line, index) => line !== got[index]);
    expect(got[differing], operation).toBe(wanted[differing]);
  }
  const exported = module.run("export", { targets, options: { format: "dune" } });
  expect(textOf(...exported.output) === native(["export", ...CORPUS, "--format", "dune"])).toBe(
    true,
  );
});

test("its stand-in for inih reads a ruleset as inih does", () => {
  const module = load();
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  const lineKinds = [
    "[revival]\nlow_limit = plus-one",
    "[revival] ; why\r\n  low_limit\t:plus-one # so\r",
    "; a = b\n# c: d\n\nrevival.low_limit='plus-one' ; e",
    "[ revival ]\nlow_limit=plus-one",
    "[]\nrevival.low_limit=plus-one",
    "[revival ;]\nlow_limit=plus-one",
    "[revival\nlow_limit=plus-one",
    "revival.low_limit ; = plus-one",
    "revival.low_limit",
    "= plus-one",
    "revival.low_limit =",
    `[${"long".repeat(20)}]\nrevival.low_limit = plus-one`,
    `${"long".repeat(80)} = 1`,
    `extends = publisher ; ${"long".repeat(80)}`,
  ];
  for (const text of lineKinds) {
    writeFileSync(`${folder}/mine.ini`, text);
    const { rows, failure } = module.run("rules_show", {
      argument: "./mine.ini",
      files: [{ name: "mine.ini", data: text }],
    });
    const ask = () => nativeRows(["rules", "show", `${folder}/mine.ini`]);
    if (failure) expect(ask, text).toThrow(failure.message.replace(/^.*?mine\.ini/, "mine.ini"));
    else expect(rows, text).toEqual(ask());
  }
});
