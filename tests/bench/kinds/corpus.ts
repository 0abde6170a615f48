import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { RATE } from "@/lib/audio/classify/spectrogram";
import { RECORDING_KINDS, type RecordingKind } from "@/lib/transcript/recording-kind";

/** The recordings of one voice, composer or game. */
export interface Group {
  name: string;
  files: { name: string; samples: Float32Array }[];
}

export type Corpus = Record<RecordingKind, Group[]>;

function readWave(path: string): Float32Array {
  const bytes = readFileSync(path);
  if (bytes.readUInt16LE(22) !== 1 || bytes.readUInt32LE(24) !== RATE || bytes.readUInt16LE(34) !== 16) {
    throw new Error(`${path} is not a mono 16-bit WAV file at ${RATE} Hz.`);
  }
  const pcm = new Int16Array(new Uint8Array(bytes.subarray(bytes.indexOf("data") + 8)).buffer);
  return new Float32Array(pcm).map((sample) => sample / 2 ** 15);
}

/** Reads FOLDER/KIND/GROUP/*.wav. */
export function readCorpus(folder: string): Corpus {
  const list = (...path: string[]) => readdirSync(join(folder, ...path)).sort();
  const groupsOf = (kind: string): Group[] =>
    list(kind).map((group) => ({
      name: group,
      files: list(kind, group).map((name) => ({ name, samples: readWave(join(folder, kind, group, name)) })),
    }));
  return Object.fromEntries(RECORDING_KINDS.map((kind) => [kind, groupsOf(kind)])) as Corpus;
}
