// Cargo's runner for wasm32-wasip1: runs a program under Node, with the checkout's files in reach.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const crates = fileURLToPath(new URL("../crates", import.meta.url));
const wasi = new WASI({
  version: "preview1",
  args,
  env: process.env,
  preopens: { [crates]: crates },
  returnOnExit: true,
});
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(args[0]), imports);
process.exitCode = wasi.start(instance);
