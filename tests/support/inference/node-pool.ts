import { setFlagsFromString } from "node:v8";
import { Pool } from "@/lib/inference/cpu/pool";
import { compileKernels } from "@/scripts/lib/kernels";

// Node 20 has relaxed SIMD only behind this flag.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--experimental-wasm-relaxed-simd");

/** One thread of kernels. `relaxed` replaces the source of the instructions that differ by processor. */
export async function nodePool(relaxed?: string): Promise<Pool> {
  return new Pool(await WebAssembly.compile(await compileKernels(relaxed ? { "relaxed.ts": relaxed } : {})));
}

/** The source of those instructions as a kind of processor runs them, in instructions that are the same everywhere. */
export function imitate({ signed, overflow }: { signed: boolean; overflow: "none" | "saturates" | "wraps" }): string {
  const widen = signed ? "i16x8.shr_s" : "i16x8.shr_u";
  const sum = overflow === "none" ? "i32x4.add(widened(even(w, x)), widened(odd(w, x)))" : "widened(dotPairs(w, x))";
  return `
    function even(w: v128, x: v128): v128 { return i16x8.mul(i16x8.shr_s(i16x8.shl(w, 8), 8), ${widen}(i16x8.shl(x, 8), 8)); }
    function odd(w: v128, x: v128): v128 { return i16x8.mul(i16x8.shr_s(w, 8), ${widen}(x, 8)); }
    function widened(x: v128): v128 { return i32x4.extadd_pairwise_i16x8_s(x); }
    export function dotPairs(w: v128, x: v128): v128 { return i16x8.${overflow === "saturates" ? "add_sat_s" : "add"}(even(w, x), odd(w, x)); }
    export function dot(w: v128, x: v128, sums: v128): v128 { return i32x4.add(sums, ${sum}); }
    export function madd(a: v128, b: v128, c: v128): v128 { return f32x4.add(f32x4.mul(a, b), c); }`;
}
