import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import { mergeRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { seeded } from "../../support/seed";
import { readAudio } from "../../support/whisper/read-audio";
import { readSpeechFolder } from "../speech-folder";

export interface Conversation {
  name: string;
  samples: Float32Array;
  turns: (TimeRange & { speaker: string })[];
}

/** The thresholds were chosen on "tune". */
export type Half = "tune" | "test";

const FRAME = SAMPLE_RATE / 50;
/** Read speech, by person. The first half of each person's speech is for tuning. */
const READERS = [/en-read-19/, /en-read-26/, /en-spontaneous/];

const levelsOf = (samples: Float32Array) =>
  Array.from(
    { length: Math.floor(samples.length / FRAME) },
    (_, frame) => Math.hypot(...samples.subarray(frame * FRAME, (frame + 1) * FRAME)) / Math.sqrt(FRAME),
  );

function concatenate(parts: Float32Array[]): Float32Array {
  const samples = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
  parts.reduce((at, part) => {
    samples.set(part, at);
    return at + part.length;
  }, 0);
  return samples;
}

/** Turns of 2 s up to `longest`, cut where it is quiet, with no silence at their ends and all about as loud. */
function cutTurns(samples: Float32Array, longest: number, random: () => number): Float32Array[] {
  const levels = levelsOf(samples);
  const loud = levels.toSorted((a, b) => a - b)[Math.floor(levels.length * 0.9)];
  const speaks = (level: number) => level > loud / 6;
  const turns: Float32Array[] = [];
  for (let from = levels.findIndex(speaks); from >= 0 && from + 100 < levels.length; ) {
    const earliest = from + Math.round(50 * (2.1 + random() * (longest - 3)));
    const near = levels.slice(earliest, earliest + 45);
    const cut = near.length > 0 ? earliest + near.indexOf(Math.min(...near)) : levels.length;
    const to = levels.findLastIndex((level, at) => at < cut && speaks(level)) + 1;
    if (to - from >= 100) turns.push(samples.slice(from * FRAME, to * FRAME).map((value) => (value * 0.08) / loud));
    from = levels.findIndex((level, at) => at >= cut && speaks(level));
  }
  return turns;
}

/** A turn without its longer pauses, and without the clicks and breaths in them. */
function spokenIn(samples: Float32Array): TimeRange[] {
  const loud = levelsOf(samples).flatMap((level, at) => (level > 0.01 ? { start: at / 50, end: (at + 1) / 50 } : []));
  return mergeRanges(loud, 0.3).filter(({ start, end }) => end - start > 0.2);
}

/**
 * One to five people who take turns, with up to half a second between them. FLEURS does not say who reads, so each of
 * its sentences is a person, and a conversation has at most one from each language.
 */
export function assembleConversations(folder: string, half: Half, count: number, filter = "anull"): Conversation[] {
  const random = seeded(half === "tune" ? 11 : 13);
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const recordings = readSpeechFolder(folder).map((recording) => ({
    ...recording,
    samples: readAudio("-i", recording.path, "-af", filter),
  }));
  const readers = READERS.map((pattern) => {
    const all = concatenate(recordings.filter(({ name }) => pattern.test(name)).map(({ samples }) => samples));
    const own = half === "tune" ? all.subarray(0, all.length >> 1) : all.subarray(all.length >> 1);
    return () => {
      const from = Math.floor(random() * Math.max(0, own.length - 40 * SAMPLE_RATE));
      return own.subarray(from, from + 40 * SAMPLE_RATE);
    };
  });
  const languages = recordings
    .filter(({ name, utterances }) => name.includes("fleurs") && utterances.length > 1)
    .map(({ utterances, samples }) => () => {
      const { start, end } = pick(utterances.filter((_, index) => index % 2 === (half === "tune" ? 0 : 1)));
      return samples.subarray(start * SAMPLE_RATE, end * SAMPLE_RATE);
    });

  return Array.from({ length: count }, (_, index) => {
    const longest = pick([3.5, 5, 9]);
    const people = [...readers, ...languages]
      .map((speech, speaker) => ({ speech, speaker: String(speaker), order: random() }))
      .sort((a, b) => a.order - b.order)
      .slice(0, [2, 1, 2, 3, 2, 4, 3, 5][index % 8])
      .map(({ speech, speaker }) => ({
        speaker,
        gain: 2 ** (random() - 0.5),
        left: cutTurns(speech(), longest, random),
      }));
    const parts: Float32Array[] = [];
    const turns: Conversation["turns"] = [];
    for (let start = 0; ; ) {
      const waiting = people.filter(({ speaker }) => people.length === 1 || speaker !== turns.at(-1)?.speaker);
      const next = pick(waiting.filter(({ left }) => left.length > 0));
      if (!next) break;
      const speech = next.left.shift().map((value) => value * next.gain);
      const pause = new Float32Array(Math.floor(random() * 0.5 * SAMPLE_RATE));
      parts.push(speech, pause);
      for (const range of spokenIn(speech)) {
        turns.push({ start: start + range.start, end: start + range.end, speaker: next.speaker });
      }
      start += (speech.length + pause.length) / SAMPLE_RATE;
    }
    const samples = concatenate(parts).map((value) => value + (random() - 0.5) * 0.001);
    return { name: `${half} ${index + 1}`, samples, turns };
  });
}

/** FOLDER/meetings has NAME.ogg for each name in speakers.rttm. Every other one, from the first, is for tuning. */
export function readMeetings(folder: string, half: Half): Conversation[] {
  const lines = readFileSync(join(folder, "meetings/speakers.rttm"), "utf8").trim().split("\n");
  const rows = lines.map((line) => line.split(" "));
  return [...new Set(rows.map((row) => row[1]))]
    .filter((_, index) => index % 2 === (half === "tune" ? 0 : 1))
    .map((name) => ({
      name,
      samples: readAudio("-i", join(folder, `meetings/${name}.ogg`)),
      turns: rows
        .filter((row) => row[1] === name)
        .map((row) => ({ start: Number(row[3]), end: Number(row[3]) + Number(row[4]), speaker: row[7] })),
    }));
}
