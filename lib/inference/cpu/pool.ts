import { Board } from "./board";
import { Heap } from "./heap";
import { instantiate, type KernelName, type Kernels } from "./instance";

/** The most keys that attention takes: their scores must fit a thread's scratch memory. */
export const MOST_KEYS = 8192;
const SCRATCH_BYTES = 2 ** 18;

export interface HelperSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  scratch: number;
  board: SharedArrayBuffer;
}

export function serveAsHelper({ module, memory, scratch, board }: HelperSetup): never {
  return new Board(instantiate(module, memory, scratch), memory, board).serve();
}

/** This thread and its helpers, on one memory. Nothing waits for a helper: each joins in once it has started. */
export class Pool {
  readonly heap = new Heap();
  readonly kernels: Kernels;
  readonly threads: number;
  private readonly board: Board;

  /** Each of `helpers` is a thread that passes its first message to `serveAsHelper`. */
  constructor(module: WebAssembly.Module, helpers: { postMessage(setup: HelperSetup): void }[] = []) {
    const { memory } = this.heap;
    this.threads = helpers.length + 1;
    this.kernels = instantiate(module, memory, this.heap.allocate(SCRATCH_BYTES));
    this.board = new Board(this.kernels, memory);
    for (const helper of helpers) {
      helper.postMessage({ module, memory, scratch: this.heap.allocate(SCRATCH_BYTES), board: this.board.buffer });
    }
  }

  run(kernel: KernelName, pieces: number, args: number[]): void {
    this.board.run(kernel, pieces, args, this.heap.pages);
  }
}
