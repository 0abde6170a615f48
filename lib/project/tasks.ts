import { createStore } from "zustand/vanilla";
import { toFailed } from "@/lib/results/failure";
import { CANCELLED, type Failed } from "@/lib/results/result";

/** What running work shows. Each update replaces the last. */
export interface TaskProgress {
  /** Such as "Transcribing Interview.mp4". */
  stage: string;
  /** From 0 to 1. Absent while the length is unknown. */
  fraction?: number;
  secondsLeft?: number;
  /** A short remark, such as "120 of 290 MB". */
  detail?: string;
  /** The latest text, as it arrives. */
  text?: string;
}

/** Shown in place of the progress, beside Cancel. */
export interface Question<Value extends string = string> {
  text: string;
  /** The first is the one recommended, and the one that the command line takes. */
  options: { value: Value; label: string; detail?: string }[];
}

/** How running work reaches the user. */
export interface Task {
  /** Aborted by Cancel and Stop, but not by closing the panel. */
  signal: AbortSignal;
  progress(update: TaskProgress): void;
  /** Waits for the user's click. It rejects on Cancel. */
  ask<Value extends string>(question: Question<Value>): Promise<Value>;
}

/** What is known of work only while it runs. */
export interface RunningTask {
  /** Such as the name of its tool. */
  name: string;
  progress?: TaskProgress;
  question?: Question & { answer(value: string): void };
  cancel(): void;
}

/** A project's running work, by id. */
export class Tasks {
  readonly state = createStore<ReadonlyMap<string, RunningTask>>(() => new Map());

  /** Whatever the work throws comes back as a failure. */
  async run<Value>(id: string, name: string, work: (task: Task) => Promise<Value>): Promise<Value | Failed> {
    const controller = new AbortController();
    const { signal } = controller;
    const update = (patch: Partial<RunningTask>) => {
      const running = this.state.getState().get(id);
      if (running) this.set(id, { ...running, ...patch });
    };
    const ask = <Answer extends string>(question: Question<Answer>) =>
      new Promise<Answer>((resolve, reject) => {
        signal.throwIfAborted();
        signal.addEventListener("abort", () => reject(signal.reason));
        update({ question: { ...question, answer: (value) => resolve(value as Answer) } });
      }).finally(() => update({ question: undefined }));

    this.set(id, { name, cancel: () => controller.abort() });
    try {
      return await work({ signal, progress: (progress) => update({ progress }), ask });
    } catch (error) {
      // A change that was written and then not saved must be told, even after Cancel.
      const failure = toFailed(error);
      return signal.aborted && failure.code === "unexpected" ? CANCELLED : failure;
    } finally {
      this.set(id, undefined);
    }
  }

  private set(id: string, running: RunningTask | undefined): void {
    const tasks = new Map(this.state.getState());
    if (running) tasks.set(id, running);
    else tasks.delete(id);
    this.state.setState(tasks, true);
  }
}
