import type { Editor } from "@/lib/opencut/editor";
import { toFailed } from "@/lib/results/failure";
import type { Plan } from "@/lib/timeline/plan";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { ActionContext } from "./context";

/** How often a change is planned again because the user edited the timeline in the moment before it was written. */
const MAX_PLANS = 3;

/** Makes a project's changes one after another, in the order asked, so that each is planned on what the last left. */
export class ChangeQueue {
  private last: Promise<void> = Promise.resolve();

  constructor(private readonly editor: Editor) {}

  /** The next change begins when `work` ends, or earlier when it calls `next`: it need not wait for this one's save. */
  add<Value>(work: (editor: Editor, next: () => void) => Promise<Value>): Promise<Value> {
    const previous = this.last;
    return new Promise((resolve, reject) => {
      this.last = new Promise((next) => {
        previous
          .then(() => work(this.editor, next))
          .then(resolve, reject)
          .finally(next);
      });
    });
  }
}

/** Plans a change on the newest timeline and applies it. It resolves once OpenCut has saved it. No plan is no change. */
export function changeTimeline<Planned extends { plan?: Plan }>(
  { queue, transcripts, changeId, signal }: ActionContext,
  makePlan: (transcript: TimelineTranscript) => Planned | Promise<Planned>,
  onShown?: () => void,
): Promise<Planned & { before: TimelineSnapshot; after: TimelineSnapshot }> {
  return queue.add(async (editor, next) => {
    const shown = () => {
      next();
      onShown?.();
    };
    for (let attempt = 1; ; attempt++) {
      const transcript = await transcripts.timeline();
      const planned = await makePlan(transcript);
      const before = transcript.timeline;
      signal.throwIfAborted();
      try {
        const after = planned.plan ? await editor.apply({ ...planned.plan, id: changeId }, shown) : before;
        return { ...planned, before, after };
      } catch (error) {
        if (toFailed(error).code !== "stale" || attempt === MAX_PLANS) throw error;
      }
    }
  });
}
