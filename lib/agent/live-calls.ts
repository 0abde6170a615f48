import type { Question, ToolContext, ToolProgress } from "./tool";

/** What is known of a call only while it runs. */
export interface LiveCall {
  progress?: ToolProgress;
  question?: Question & { answer(value: string): void };
  cancel(): void;
}

type Controls = Pick<ToolContext, "signal" | "progress" | "ask">;

/** The running calls, by the id of their message. */
export class LiveCalls {
  calls: ReadonlyMap<string, LiveCall> = new Map();

  constructor(private readonly onChange: () => void) {}

  async track<Result>(id: string, work: (controls: Controls) => Promise<Result>): Promise<Result> {
    const controller = new AbortController();
    const { signal } = controller;
    const update = (patch: Partial<LiveCall>) => {
      const call = this.calls.get(id);
      if (call) this.set(id, { ...call, ...patch });
    };
    const ask = <Value extends string>(question: Question<Value>) =>
      new Promise<Value>((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => reject(signal.reason));
        update({ question: { ...question, answer: (value) => resolve(value as Value) } });
      }).finally(() => update({ question: undefined }));

    this.set(id, { cancel: () => controller.abort() });
    try {
      return await work({ signal, progress: (progress) => update({ progress }), ask });
    } finally {
      this.set(id, undefined);
    }
  }

  private set(id: string, call: LiveCall | undefined): void {
    const calls = new Map(this.calls);
    if (call) calls.set(id, call);
    else calls.delete(id);
    this.calls = calls;
    this.onChange();
  }
}
