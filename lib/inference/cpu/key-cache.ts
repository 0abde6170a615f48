import { roundUp } from "./instance";
import { BLOCK_KEYS, FLOAT32 } from "./layout";
import { MOST_KEYS, type Pool } from "./pool";

/** Keys and values that outlive a program. Whoever asked for them frees them. */
export class KeyCache {
  address = 0;
  capacity = 0;
  count = 0;

  constructor(
    private readonly pool: Pool,
    readonly heads: number,
    readonly headSize: number,
    readonly format = FLOAT32,
  ) {}

  bytesFor(count: number): number {
    return this.heads * this.pool.kernels.headBytes(roundUp(count, BLOCK_KEYS), this.headSize, this.format);
  }

  /** Makes room for `count` keys in all. */
  reserve(count: number): void {
    if (count > MOST_KEYS) throw new Error(`Attention takes at most ${MOST_KEYS} keys.`);
    if (count <= this.capacity) return;
    const { heap, kernels } = this.pool;
    const layoutOf = (capacity: number) => ({
      keys: kernels.keyBytes(capacity, this.headSize, this.format),
      head: kernels.headBytes(capacity, this.headSize, this.format),
    });
    const capacity = roundUp(count, BLOCK_KEYS);
    const [before, after] = [layoutOf(this.capacity), layoutOf(capacity)];
    const address = heap.allocate(this.bytesFor(count));
    for (let head = 0; head < this.heads && this.address; head++) {
      const from = heap.bytes(this.address + head * before.head, before.head);
      const to = heap.bytes(address + head * after.head, after.head);
      to.set(from.subarray(0, before.keys));
      to.set(from.subarray(before.keys), after.keys);
    }
    this.free();
    Object.assign(this, { address, capacity });
  }

  free(): void {
    if (this.address) this.pool.heap.free(this.address);
    this.address = this.capacity = 0;
  }
}
