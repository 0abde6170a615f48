/** Frees a large array now, and leaves it empty. The collector lets a hundred megabytes of them pile up first. */
export function discard({ buffer }: ArrayBufferView): void {
  // Node 20, where the tests run, has no `transfer`.
  if (buffer.byteLength > 0) (buffer as ArrayBuffer).transfer?.(0);
}
