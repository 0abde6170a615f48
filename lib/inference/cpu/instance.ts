/** The kernels whose work is handed out in pieces. Their arguments are documented where they are written. */
export const KERNEL_NAMES = [
  "add",
  "appendGated",
  "attend",
  "attendEach",
  "attendRelative",
  "choose",
  "convolveChannels",
  "extendCaches",
  "fillCache",
  "gate",
  "gather",
  "linear",
  "norm",
  "packMatrix",
  "packPatches",
  "packRows",
  "packWindows",
  "poolAndStandardise",
  "poolContext",
  "readColumn",
  "rectify",
  "recur",
  "unfold",
] as const;
export type KernelName = (typeof KERNEL_NAMES)[number];

/** What kernels/index.ts exports. */
export interface Kernels extends Record<KernelName, (piece: number, ...args: number[]) => void> {
  groupRows: { value: number };
  PAIRED: { value: number };
  SIGNED: { value: number };
  isUnderstood(): number;
  setScratch(address: number): void;
  groupBytes(width: number, format: number): number;
  panelBytes(depth: number, format: number): number;
  keyBytes(capacity: number, headSize: number, format: number): number;
  headBytes(capacity: number, headSize: number, format: number): number;
}

/** The file in the built extension. */
export const KERNELS_FILE = "kernels.wasm";

/** One thread's instance. */
export function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory, scratch: number): Kernels {
  const kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as Kernels;
  if (!kernels.isUnderstood())
    throw new Error("This processor's 8-bit arithmetic is of a kind that Scribe does not know.");
  kernels.setScratch(scratch);
  return kernels;
}

export const roundUp = (value: number, multiple: number) => Math.ceil(value / multiple) * multiple;
