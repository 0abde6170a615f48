import { env } from "onnxruntime-web/jspi";
import mjs from "onnxruntime-web/ort-wasm-simd-threaded.jspi.mjs?url";
import wasm from "onnxruntime-web/ort-wasm-simd-threaded.jspi.wasm?url";
import { threadCount } from "./threads";

/** Points onnxruntime, which transformers.js shares, at the bundled files. Call it in a worker, before any session. */
export function setUpRuntime(threads = threadCount()): void {
  env.wasm.wasmPaths = { mjs: new URL(mjs, location.href), wasm: new URL(wasm, location.href) };
  env.wasm.numThreads = threads;
  env.logLevel = "error";
}
