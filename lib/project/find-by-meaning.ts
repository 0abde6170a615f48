import { scoreByMeaning } from "@/lib/meaning/similarity";
import { MEANING_MODEL } from "@/lib/models/catalogue";
import { installModel } from "@/lib/models/install";
import { isModelStored } from "@/lib/models/model-store";
import { Failure } from "@/lib/results/failure";
import { formatBytes } from "@/lib/results/wording";
import { modelAddress, transcriptionSettings } from "@/lib/storage/transcription-settings";
import { sentencesOf } from "@/lib/timeline/lines";
import type { Transcript } from "@/lib/timeline/projection";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { joinWords } from "@/lib/transcript/word";
import type { Task } from "./tasks";

const MOST_PASSAGES = 8;
/** Unrelated sentences score below this. */
const LEAST_SCORE = 0.2;
/** A passage that falls this far short of the best one is not worth the reader's time. */
const SHARE_OF_BEST = 0.55;
/** "Yes." or "Right, okay." is a little like everything, so it is read with the sentence after it. */
const LEAST_WORDS = 4;

async function requireModel({ ask, signal, progress }: Task): Promise<void> {
  if (await isModelStored(MEANING_MODEL.id)) return;
  const address = modelAddress(await transcriptionSettings.read());
  if (!address) {
    throw new Failure(
      "model-missing",
      "The model for search by meaning is not stored. Add it in the settings.",
      "settings",
    );
  }
  const size = formatBytes(MEANING_MODEL.downloadBytes);
  progress({ stage: "A search model is needed" });
  await ask({
    text: `Search by meaning needs a ${size} download, once. Your words never leave this computer.`,
    options: [{ value: "download", label: `Download (${size})` }],
  });
  const onProgress = (done: number, total: number, waiting?: string) =>
    progress({ stage: "Downloading the search model", fraction: done / total, detail: waiting });
  await installModel(MEANING_MODEL.id, address, { signal, onProgress });
}

function toPassages(sentences: readonly TimelineWord[][]): TimelineWord[][] {
  const passages: TimelineWord[][] = [];
  for (const words of sentences) {
    const last = passages.at(-1);
    if (last && last.length < LEAST_WORDS && last[0]?.speaker === words[0]?.speaker) last.push(...words);
    else passages.push([...words]);
  }
  return passages;
}

/** The passages that are about the query, best first. */
export async function findByMeaning(
  context: Task,
  transcript: Transcript,
  query: string,
  start: number,
): Promise<TimelineWord[][]> {
  const english = sentencesOf(transcript).filter(([first]) => first?.language === "en");
  if (english.length === 0)
    throw new Failure("unsupported", "Search by meaning works on English only. Search for words instead.");
  await requireModel(context);
  const passages = toPassages(english.filter(([first]) => (first?.start ?? 0) >= start));
  const onProgress = (fraction: number) => context.progress({ stage: "Reading the transcript", fraction });
  const scores = await scoreByMeaning(query, passages.map(joinWords), { signal: context.signal, onProgress });
  const ranked = passages
    .map((words, index) => ({ words, score: scores[index] ?? 0 }))
    .sort((a, b) => b.score - a.score);
  const least = Math.max(LEAST_SCORE, (ranked[0]?.score ?? 0) * SHARE_OF_BEST);
  return ranked
    .slice(0, MOST_PASSAGES)
    .filter(({ score }) => score >= least)
    .map(({ words }) => words);
}
