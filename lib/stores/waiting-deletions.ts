import { cutWords } from "@/lib/agent/tools/cuts/cut-words";
import type { ProjectSession } from "@/lib/project/session";
import { withWorkLock } from "@/lib/project/work-lock";
import { count } from "@/lib/results/wording";
import { DELETION, type ValueOf } from "@/lib/storage/record-kinds";
import { listRecords, nextId, put, readRecord, remove, writeRecords } from "@/lib/storage/records";
import { findWordless } from "@/lib/timeline/cuts/wordless";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { stretchOf, type Token, tokenKey } from "@/lib/timeline/tokens";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { OpenProject } from "./open-project";
import { showInChat } from "./run";
import { notify, notifyError } from "./view";

type Deletion = ValueOf<typeof DELETION>;

/** Deleted words show as cut before they are, so a note of them is stored until the function returned is called. */
export function noteDeletion({ project }: ProjectSession, sceneId: string, tokens: readonly Token[]): () => void {
  let forget = () => {};
  const forgotten = new Promise<void>((resolve) => {
    forget = resolve;
  });
  const id = nextId();
  const deletion = { sceneId, keys: tokens.map(tokenKey), near: tokens[0]?.start ?? 0 };
  withWorkLock(id, async () => {
    await writeRecords(project, [put(DELETION, id, deletion)]);
    await forgotten;
    await writeRecords(project, [remove(DELETION, id)]);
  }).catch(reportError);
  return forget;
}

/** The stretches of these deletions that the timeline still plays. */
function locate(deletions: readonly Deletion[], transcript: TimelineTranscript): TimeRange[] {
  const copies = new Map(deletions.flatMap(({ keys }) => keys.map((key): [string, Token[]] => [key, []])));
  for (const token of [...transcript.words, ...findWordless(transcript)]) copies.get(tokenKey(token))?.push(token);
  return deletions.flatMap(({ keys, near }) => {
    let previous = near;
    const tokens = keys.flatMap((key) => {
      const [nearest] =
        copies.get(key)?.toSorted((a, b) => Math.abs(a.start - previous) - Math.abs(b.start - previous)) ?? [];
      previous = nearest?.start ?? previous;
      return nearest ?? [];
    });
    return tokens.length > 0 ? stretchOf(tokens, transcript.timeline) : [];
  });
}

async function offer(open: OpenProject, sceneId: string): Promise<void> {
  const { project, transcripts } = open.session;
  const left: Deletion[] = [];
  for (const [id, deletion] of await listRecords(project, DELETION)) {
    if (deletion.sceneId !== sceneId) continue;
    await withWorkLock(id, async () => {
      if (!(await readRecord(project, DELETION, id))) return;
      await writeRecords(project, [remove(DELETION, id)]);
      left.push(deletion);
    });
  }
  if (left.length === 0) return;
  const ranges = locate(left, await transcripts.timeline());
  if (ranges.length === 0) return;
  showInChat(open, cutWords, { ranges });
  notify(
    `The panel was closed before ${count(ranges.length, "deletion")} reached OpenCut. Use the list above to finish.`,
    "error",
  );
}

/** Lists for review, when their scene is next open, the deletions that a closed panel left unmade. */
export function offerWaitingDeletions(open: OpenProject): void {
  const { state, signal } = open.session;
  const stop = state.subscribe(({ transcript }, before) => {
    const sceneId = transcript?.timeline.sceneId;
    if (sceneId && sceneId !== before.transcript?.timeline.sceneId) offer(open, sceneId).catch(notifyError);
  });
  signal.addEventListener("abort", stop);
}
