// Puts the script, the worker, the styles, the module and the licences into one HTML file.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

const web = dirname(fileURLToPath(import.meta.url));
const out = join(web, "../../build-page");
const read = (...path) => readFileSync(join(...path), "utf8");
const pack = (bytes) => deflateRawSync(bytes, { level: 9 }).toString("base64");
const packages = new Set();

async function bundle(entry, define = {}) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: web,
    entryPoints: [entry],
    outdir: out,
    write: false,
    metafile: true,
    bundle: true,
    minify: true,
    legalComments: "none",
    target: ["chrome111", "firefox121", "safari16.5"],
    loader: { ".woff2": "dataurl", ".dune": "text" },
    define,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const name = input.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1];
    if (name) packages.add(name);
  }
  const text = (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text;
  return { script: text(".js"), style: text(".css") };
}

function licenceOfPackage(name) {
  const folder = join(web, "node_modules", name);
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  if (files.length === 0) throw new Error(`${name} has no licence file`);
  return { name, text: files.map((file) => read(folder, file)).join("\n") };
}

function licences() {
  const built = (name) => read(out, "sources", name, "debian/copyright");
  const installed = (name) => read("/usr/share/doc", name, "copyright");
  const common = (name) => read("/usr/share/common-licenses", name);
  return [
    { name: "dunelog", text: read(web, "../../LICENSE") },
    { name: "yajl", text: built("yajl") },
    { name: "zlib", text: built("zlib") },
    { name: "libcsv", text: `${built("libcsv")}\n${common("LGPL-2.1")}` },
    { name: "xxHash", text: installed("libxxhash-dev") },
    { name: "msgpack-c", text: installed("libmsgpack-dev") },
    { name: "wasi-libc", text: `${installed("wasi-libc")}\n${common("Apache-2.0")}` },
    { name: "LLVM compiler-rt", text: installed("libclang-rt-14-dev-wasm32") },
    ...[...packages].sort().map(licenceOfPackage),
  ];
}

const worker = await bundle("src/library/worker.ts");
const { script, style } = await bundle("src/main.tsx", {
  WORKER_SCRIPT: JSON.stringify(worker.script),
});
const parts = {
  style,
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  module: pack(readFileSync(join(out, "module/dunelog.wasm"))),
  licences: pack(JSON.stringify(licences())),
};
const page = read(web, "src/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
writeFileSync(join(out, "dunelog.html.new"), page);
renameSync(join(out, "dunelog.html.new"), join(out, "dunelog.html"));
console.error(`Wrote build-page/dunelog.html, ${Math.round(Buffer.byteLength(page) / 1000)} kB.`);
