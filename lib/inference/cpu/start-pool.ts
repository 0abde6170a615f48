import { KERNELS_FILE } from "./instance";
import { Pool } from "./pool";

/** Call it in a worker. The helpers end when that worker does. */
export async function startPool(threads: number): Promise<Pool> {
  const helpers = Array.from(
    { length: threads - 1 },
    () => new Worker(new URL("./helper.worker.ts", import.meta.url), { type: "module" }),
  );
  return new Pool(await WebAssembly.compileStreaming(fetch(`/${KERNELS_FILE}`)), helpers);
}
