import { roundUp } from "./instance";

const PAGE = 2 ** 16;
const MOST_PAGES = 2 ** 16;
/** Growing interrupts every thread, and pages cost nothing until they are touched. */
const GROWTH_PAGES = 512;
/** A cache line, so that two threads never write to the same one through different blocks. */
const ALIGNMENT = 64;

/** The memory that all threads share. It never shrinks, so the lowest gap that fits is used first. */
export class Heap {
  readonly memory = new WebAssembly.Memory({ initial: GROWTH_PAGES, maximum: MOST_PAGES, shared: true });
  private readonly sizes = new Map<number, number>();
  /** In order. Address 0 stands for "none". */
  private readonly gaps = [{ start: ALIGNMENT, end: Number.POSITIVE_INFINITY }];
  private buffer = this.memory.buffer;

  get pages(): number {
    return this.buffer.byteLength / PAGE;
  }

  get usedBytes(): number {
    return [...this.sizes.values()].reduce((sum, size) => sum + size, 0);
  }

  allocate(bytes: number): number {
    const size = roundUp(Math.max(1, bytes), ALIGNMENT);
    const gap = this.gaps.find(({ start, end }) => end - start >= size) as { start: number; end: number };
    const address = gap.start;
    const missing = (address + size) / PAGE - this.pages;
    if (missing > 0) this.grow(roundUp(missing, GROWTH_PAGES));
    gap.start += size;
    if (gap.start === gap.end) this.gaps.splice(this.gaps.indexOf(gap), 1);
    this.sizes.set(address, size);
    return address;
  }

  free(address: number): void {
    const size = this.sizes.get(address);
    if (size === undefined) throw new Error("A block of memory was freed twice.");
    this.sizes.delete(address);
    const freed = { start: address, end: address + size };
    let from = this.gaps.findIndex(({ start }) => start > address);
    let to = from;
    const [before, after] = [this.gaps[from - 1], this.gaps[from]];
    if (before?.end === freed.start) [freed.start, from] = [before.start, from - 1];
    if (after?.start === freed.end) [freed.end, to] = [after.end, to + 1];
    this.gaps.splice(from, to - from, freed);
  }

  bytes(address: number, length: number): Uint8Array {
    return new Uint8Array(this.buffer, address, length);
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.buffer, address, length);
  }

  /** A new block that holds a copy of `data`. */
  store(data: ArrayBufferView): number {
    const address = this.allocate(data.byteLength);
    this.bytes(address, data.byteLength).set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
    return address;
  }

  private grow(pages: number): void {
    try {
      this.memory.grow(pages);
    } catch (cause) {
      throw new Error("There is not enough memory for this model. Close some tabs, or choose a smaller model.", {
        cause,
      });
    }
    this.buffer = this.memory.buffer;
  }
}
