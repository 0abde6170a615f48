import { nextTask } from "../next-task";
import type { KernelName } from "./instance";
import type { Pool } from "./pool";

/** A block of the shared memory. One with `bytes` exists only from the first step that names it to the last. */
export interface Block {
  address: number;
  bytes?: number;
  /** What it starts with. */
  data?: ArrayBufferView;
  lastStep?: number;
  loading?: Promise<void>;
}

interface Step {
  kernel: KernelName;
  pieces: number;
  args: (number | Block)[];
}

/** The longest that a run keeps its thread from messages, such as the order to end. */
const BUSY_MS = 20;

/** The kernels that a program named, in order. Knowing all of them lets a block be reused as soon as it is dead. */
export class Recording {
  private readonly steps: Step[] = [];

  constructor(private readonly pool: Pool) {}

  add(kernel: KernelName, pieces: number, ...args: Step["args"]): void {
    for (const arg of args) if (typeof arg !== "number") arg.lastStep = this.steps.length;
    this.steps.push({ kernel, pieces, args });
  }

  /** Runs the steps, and then `read` while the `results` are still there. */
  async play<Result>(results: Block[], read: () => Result): Promise<Result> {
    const { heap } = this.pool;
    const live = new Set<Block>();
    const addressOf = (arg: number | Block) => {
      if (typeof arg === "number") return arg;
      if (arg.bytes !== undefined && !live.has(arg)) {
        arg.address = arg.data ? heap.store(arg.data) : heap.allocate(arg.bytes);
        live.add(arg);
      }
      return arg.address;
    };
    for (const block of results) block.lastStep = this.steps.length;
    let breakAt = performance.now() + BUSY_MS;
    try {
      for (const [index, { kernel, pieces, args }] of this.steps.entries()) {
        for (const arg of args) if (typeof arg !== "number" && arg.loading) await arg.loading;
        if (performance.now() > breakAt) {
          await nextTask();
          breakAt = performance.now() + BUSY_MS;
        }
        this.pool.run(kernel, pieces, args.map(addressOf));
        for (const arg of args) {
          if (typeof arg !== "number" && arg.lastStep === index && live.delete(arg)) heap.free(arg.address);
        }
      }
      return read();
    } finally {
      for (const { address } of live) heap.free(address);
    }
  }
}
