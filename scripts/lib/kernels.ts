import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";

const FOLDER = join(import.meta.dirname, "../../lib/inference/cpu/kernels");

/** AssemblyScript wants a decorator there, which TypeScript's tools refuse on a function. */
const withDecorators = (source: string) => source.replace(/@inline\s+\*\//g, "*/ @inline");

/** Compiles the CPU's kernels to WebAssembly. `replaced` has other sources for some of the files, by name. */
export async function compileKernels(replaced: Record<string, string> = {}): Promise<Uint8Array<ArrayBuffer>> {
  const { default: asc } = await import("assemblyscript/asc");
  let binary = new Uint8Array();
  const { error, stderr } = await asc.main(
    [
      "index.ts",
      ...["--baseDir", FOLDER, "--outFile", "kernels.wasm", "--runtime", "stub", "--use", "abort=", "--noAssert"],
      ...["--enable", "simd,relaxed-simd,threads", "--importMemory", "--sharedMemory", "--maximumMemory", "65536"],
      // Binaryen's whole optimiser moves loads so that the product runs out of registers. V8 needs only the constants.
      ...["-O0", "--runPasses", "simplify-globals,precompute-propagate,dce,vacuum,coalesce-locals"],
      // The names are kept for profiles. Warning 201 is about 64-bit memories.
      ...["--debug", "--disableWarning", "201"],
    ],
    {
      async readFile(name, folder) {
        const source = replaced[basename(name)] ?? (await readFile(join(folder, name), "utf8").catch(() => null));
        return source && withDecorators(source);
      },
      writeFile(_, contents) {
        binary = new Uint8Array(contents as Uint8Array);
      },
    },
  );
  if (error) throw new Error(`The kernels do not compile.\n${stderr}`);
  return binary;
}
