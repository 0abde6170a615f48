import fc from "fast-check";
import { expect, test } from "vitest";
import { Heap } from "@/lib/inference/cpu/heap";

const heap = new Heap();

test("blocks never overlap, and freeing them all leaves one gap", () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(2 ** 24), fc.nat(), fc.boolean()), { maxLength: 30 }), (moves) => {
      const blocks: [start: number, end: number][] = [];
      for (const [bytes, which, frees] of moves) {
        const start = heap.allocate(bytes);
        expect(blocks.filter(([from, to]) => from < start + bytes && start < to)).toEqual([]);
        expect(heap.bytes(start, bytes).length).toBe(bytes);
        blocks.push([start, start + bytes]);
        if (frees) heap.free(blocks.splice(which % blocks.length, 1)[0][0]);
      }
      for (const [start] of blocks) heap.free(start);
      const whole = heap.allocate(2 ** 29);
      heap.free(whole);
      expect(whole).toBe(64);
    }),
  );
});

test("more than the memory can hold is refused by name", () => {
  expect(() => heap.allocate(2 ** 32)).toThrow("not enough memory for this model");
});
