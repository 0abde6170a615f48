import { KERNEL_NAMES, type KernelName, type Kernels } from "./instance";

// Places on the board, with those that different threads write in different cache lines. The counts of pieces run on
// from one task to the next, and are only ever compared for equality, so they may wrap round.
const POSTED = 0;
const FIRST = 1;
const KERNEL = 2;
const PAGES = 3;
const ARGUMENT_COUNT = 4;
const ARGUMENTS = 5;
const TAKEN = 32;
const DONE = 64;
const SLEEPERS = 96;
const FAILED = 97;
const SIZE = 128;

/** How often a thread looks before it sleeps: about a tenth of a millisecond, which bridges two kernels of a program. */
const SPINS = 5000;

const pause = (Atomics as { pause?: () => void }).pause ?? (() => {});

/** Where one thread posts a kernel's work, and all threads take pieces of it until none is left. */
export class Board {
  private readonly cells: Int32Array;
  private pages = 0;

  constructor(
    private readonly kernels: Kernels,
    private readonly memory: WebAssembly.Memory,
    readonly buffer = new SharedArrayBuffer(SIZE * 4),
  ) {
    this.cells = new Int32Array(buffer);
  }

  /** Returns when every piece is done. `pages` is the memory's size. */
  run(kernel: KernelName, pieces: number, args: number[], pages: number): void {
    const { cells } = this;
    if (pieces === 1) {
      this.kernels[kernel](0, ...args);
      return;
    }
    const first = cells[POSTED] as number;
    const last = (first + pieces) | 0;
    cells[FIRST] = first;
    cells[KERNEL] = KERNEL_NAMES.indexOf(kernel);
    cells[PAGES] = this.pages = pages;
    cells[ARGUMENT_COUNT] = args.length;
    cells.set(args, ARGUMENTS);
    Atomics.store(cells, POSTED, last);
    this.wake(POSTED);
    this.work();
    for (let done = Atomics.load(cells, DONE); done !== last; done = Atomics.load(cells, DONE)) this.wait(DONE, done);
    if (Atomics.exchange(cells, FAILED, 0)) throw new Error(`The kernel "${kernel}" failed.`);
  }

  /** The life of a helper thread. */
  serve(): never {
    for (;;) this.wait(POSTED, this.work());
  }

  /** Returns the count of posted pieces at which none was left. */
  private work(): number {
    const { cells } = this;
    let task: { first: number; kernel: Kernels[KernelName]; args: number[] } | undefined;
    for (;;) {
      const piece = Atomics.load(cells, TAKEN);
      const posted = Atomics.load(cells, POSTED);
      if (piece === posted) return posted;
      if (Atomics.compareExchange(cells, TAKEN, piece, piece + 1) !== piece) continue;
      // The task cannot change while this piece is not done.
      if (!task || task.first !== cells[FIRST]) task = this.readTask();
      try {
        task.kernel((piece - task.first) | 0, ...task.args);
      } catch (error) {
        console.error(error);
        Atomics.store(cells, FAILED, 1);
      }
      if (((Atomics.add(cells, DONE, 1) + 1) | 0) === Atomics.load(cells, POSTED)) this.wake(DONE);
    }
  }

  private readTask() {
    const { cells } = this;
    // A thread learns that another one has grown the memory only some time later, unless it asks.
    if (this.pages !== cells[PAGES]) this.pages = this.memory.grow(0);
    const args: number[] = [];
    for (let index = 0; index < (cells[ARGUMENT_COUNT] as number); index++)
      args.push(cells[ARGUMENTS + index] as number);
    return {
      first: cells[FIRST] as number,
      kernel: this.kernels[KERNEL_NAMES[cells[KERNEL] as number] as KernelName],
      args,
    };
  }

  /** Until the cell no longer holds `value`, or a little sooner. */
  private wait(place: number, value: number): void {
    const { cells } = this;
    for (let spin = 0; spin < SPINS; spin++) {
      if (Atomics.load(cells, place) !== value) return;
      pause();
    }
    Atomics.add(cells, SLEEPERS, 1);
    Atomics.wait(cells, place, value);
    Atomics.sub(cells, SLEEPERS, 1);
  }

  private wake(place: number): void {
    if (Atomics.load(this.cells, SLEEPERS) > 0) Atomics.notify(this.cells, place);
  }
}
