import type { ReadContext } from "@/lib/project/context";
import { requireWords } from "@/lib/project/ensure";
import type { Review } from "@/lib/project/review";
import { Failure } from "@/lib/results/failure";
import { done, propose, type Result } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { formatClock } from "@/lib/transcript/clock";
import { readQuote } from "@/lib/transcript/excerpt";

const ITEMS_TOLD_TO_MODEL = 10;

export function proposeReview<Rest extends Pick<Review, "items" | "again">>(
  { timeline: { sceneId, revision }, sources }: TimelineTranscript,
  rest: Rest,
  { noun, none, quotes }: { noun: string; none: string; quotes?: string[] },
): Result<null, Pick<Review, "sceneId" | "revision"> & Rest> {
  const { items } = rest;
  if (items.length === 0) return done(none);
  const lines = items.slice(0, ITEMS_TOLD_TO_MODEL).map((item) => {
    const { text } = readQuote(item, sources);
    return `[${formatClock(item.start)}] ${text ? JSON.stringify(text) : (item.remark ?? "no words")}`;
  });
  if (items.length > lines.length) lines.push(`and ${items.length - lines.length} more`);
  const summary = `Listed ${count(items.length, noun)} for the user to review. Nothing changes until they apply the list.`;
  return propose(summary, { sceneId, revision, ...rest }, { detail: lines.join("\n"), quotes });
}

export async function requireSpeech(context: ReadContext): Promise<TimelineTranscript> {
  return (await requireWords(context)) as TimelineTranscript;
}

/** Finding nothing would be a wrong answer where no word can be cut at all. */
export async function requireTimedSpeech(context: ReadContext): Promise<TimelineTranscript> {
  const transcript = await requireSpeech(context);
  if (transcript.words.some(({ measured }) => measured)) return transcript;
  throw new Failure(
    "unmeasured",
    "This transcript has no word times, so nothing can be cut by word. Transcribe it with a model on this computer, or on a server that times words.",
  );
}
