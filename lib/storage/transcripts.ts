import { describeMissed } from "@/lib/speech/missed-speech";
import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import { subtractRanges, totalLength, wordsIn } from "@/lib/transcript/ranges";
import { mendSeam } from "@/lib/transcript/seams";
import { NEGLIGIBLE_SECONDS, type SourceTranscript } from "@/lib/transcript/source-transcript";
import type { Unwritten } from "@/lib/transcript/unwritten";
import type { Word } from "@/lib/transcript/word";
import type { Source } from "./project-key";
import { chooseRuns, type RunChoice } from "./run-choice";
import { coveredBy, listRuns, readWindows } from "./runs";
import type { StoredWindow } from "./schema";

/** What is known of a recording so far. */
export interface RecordingTranscript extends SourceTranscript {
  complete: boolean;
  duration: number;
  /** The language of most words. Absent when there are none and none was given. */
  language?: string;
  model: string;
  /** What the user should be told about the file: other audio tracks, damage, no word times. */
  notices: string[];
}

/** Before any corrections. Each is undefined until its first window is stored. */
export interface StoredTranscripts {
  spoken?: RecordingTranscript;
  /** The speech model's translation into English. */
  translation?: RecordingTranscript;
}

export async function readTranscripts(source: Source): Promise<StoredTranscripts> {
  const runs = await listRuns(source);
  return {
    spoken: await assemble(chooseRuns(runs, { translate: false })),
    translation: await assemble(chooseRuns(runs, { translate: true })),
  };
}

async function assemble({ layers, main }: RunChoice): Promise<RecordingTranscript | undefined> {
  const stored = await Promise.all(layers.map(({ id }) => readWindows(id)));
  const windows = stored.flat();
  const run = main ?? layers.at(-1);
  if (!run || windows.length === 0) return undefined;

  const covered = coveredBy(windows);
  const duration = Math.max(run.duration, covered.at(-1)?.end ?? 0);
  const envelope = new Uint8Array(Math.ceil(duration * ENVELOPE_RATE));
  for (const window of windows) {
    const offset = Math.min(envelope.length, Math.round(window.start * ENVELOPE_RATE));
    envelope.set(window.envelope.subarray(0, envelope.length - offset), offset);
  }
  const words = stored.reduce(overlay, []);
  const language = mainLanguage(words) ?? run.recipe.language;
  const unwritten = stored.reduce(overlayUnwritten, []);
  return {
    words,
    unwritten,
    envelope,
    covered,
    complete: run.complete,
    duration,
    language,
    model: run.recipe.model,
    notices: [
      ...new Set(layers.flatMap(({ notices }) => notices)),
      ...describeMissed(unwritten, run.recipe.model, language),
    ],
  };
}

function overlay(earlier: Word[], windows: StoredWindow[]): Word[] {
  const replaced = new Set(coveredBy(windows).flatMap((range) => wordsIn(earlier, range)));
  const kept = earlier.filter((word) => !replaced.has(word));
  const words = [...kept, ...joinWindows(windows)].sort((a, b) => a.start - b.start);
  // A kept word can reach into the replaced stretch.
  return words.map((word, index) => {
    const next = words[index + 1];
    return next && next.start < word.end ? { ...word, end: next.start } : word;
  });
}

function joinWindows(windows: StoredWindow[]): Word[] {
  const texts = windows.map(({ words }) => words);
  windows.slice(1).forEach(({ start }, before) => {
    if (start - (windows[before] as StoredWindow).end > NEGLIGIBLE_SECONDS) return;
    [texts[before], texts[before + 1]] = mendSeam(texts[before] ?? [], texts[before + 1] ?? []);
  });
  return texts.flat();
}

function overlayUnwritten(earlier: Unwritten[], windows: StoredWindow[]): Unwritten[] {
  const heard = coveredBy(windows);
  const kept = earlier.filter((range) => totalLength(subtractRanges([range], heard)) > totalLength([range]) / 2);
  return [...kept, ...windows.flatMap(({ unwritten = [] }) => unwritten)].sort((a, b) => a.start - b.start);
}

function mainLanguage(words: readonly Word[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { language } of words) counts.set(language, (counts.get(language) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
