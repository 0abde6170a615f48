// AssemblyScript: TypeScript with WebAssembly's types, compiled by scripts/lib/kernels.ts. A kernel's first argument is
// the piece of its work to do. Tensors are addresses of float32 rows, whose widths are multiples of 16.

export { add, gather, unfold } from "./arrange";
export { attend, attendEach } from "./attention";
export { extendCaches, fillCache, headBytes, keyBytes } from "./cache";
export { appendGated, packPatches, packWindows, poolAndStandardise, poolContext, rectify } from "./channels";
export { choose } from "./choose";
export { convolveChannels, gate } from "./convolve";
export { linear } from "./linear";
export { norm } from "./norm";
export { packMatrix, panelBytes, readColumn } from "./panels";
export { groupRows, isUnderstood, PAIRED, SIGNED } from "./processor";
export { recur } from "./recurrent";
export { attendRelative } from "./relative-attention";
export { groupBytes, packRows } from "./rows";
export { setScratch } from "./scratch";
