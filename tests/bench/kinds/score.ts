import { judgeSound } from "@/lib/audio/classify/judge";
import type { Network } from "@/lib/audio/classify/network";
import { RATE } from "@/lib/audio/classify/spectrogram";
import { RECORDING_KINDS, type RecordingKind } from "@/lib/transcript/recording-kind";
import type { Corpus, Group } from "./corpus";
import { atLevel, compress, join, mix, Studio } from "./studio";

export type Case = [row: string, name: string, samples: Float32Array];

/** Each voice in each of the ways that speech reaches a timeline, then the music and the effects as they are. */
export function* casesOf({ speech, music, effect }: Corpus): Generator<Case> {
  const studio = new Studio(7);
  const talk = (group: Group, seconds = 30) => atLevel(studio.stream(group, seconds), -23);
  const tune = (seconds: number) => atLevel(studio.stream(studio.pick(music), seconds), -18);
  function guest(group: Group): Float32Array {
    const room = atLevel(studio.roomTone(60 * RATE), studio.between(-70, -45));
    const hour = join(...Array.from({ length: 60 }, () => room));
    for (let turn = 0; turn < 3; turn++) hour.set(talk(group, 10), Math.round(studio.between(0, 3590) * RATE));
    return hour;
  }
  const forms: Record<string, (group: Group) => Float32Array> = {
    clean: talk,
    "at -60 dBFS": (group) => mix(atLevel(talk(group), -60), studio.roomTone(30 * RATE), 15),
    "5 dB over noise": (group) => mix(talk(group), studio.roomTone(30 * RATE), 5),
    "across a room": (group) => mix(studio.reverberate(talk(group), 0.8, -5), studio.roomTone(30 * RATE), 15),
    compressed: (group) => atLevel(compress(talk(group)), -14),
    "15 dB over music": (group) => mix(talk(group), tune(30), 15),
    "6 dB over music": (group) => mix(talk(group), tune(30), 6),
    "30 s after 2 min of music": (group) => join(tune(120), talk(group)),
    "30 s in a silent hour": guest,
    "2 s long": (group) => studio.excerpt(group, 2),
  };
  for (const [form, make] of Object.entries(forms)) {
    for (const group of speech) for (let take = 0; take < 3; take++) yield [`speech, ${form}`, group.name, make(group)];
  }
  for (const { name, files } of music) {
    const row = /^(songs|loops|jingles|made)/.exec(name)?.[0] ?? "instrumental";
    for (const file of files) yield [`music, ${row}`, `${name}/${file.name}`, file.samples];
  }
  for (const { name, files } of effect)
    for (const file of files) yield ["effect", `${name}/${file.name}`, file.samples];
}

/** How often each row of cases was taken for each kind, and the cases that were mistaken. */
export async function score(corpus: Corpus, network: Network) {
  const rows: Record<string, Record<RecordingKind, number>> = {};
  const mistakes: string[] = [];
  for (const [row, name, samples] of casesOf(corpus)) {
    const kind = await judgeSound(
      async ({ start, end }) => samples.subarray(Math.round(start * RATE), Math.round(end * RATE)),
      samples.length / RATE,
      network,
    );
    rows[row] ??= Object.fromEntries(RECORDING_KINDS.map((kind) => [kind, 0])) as Record<RecordingKind, number>;
    rows[row][kind]++;
    if (!row.startsWith(kind)) mistakes.push(`${row}: ${name} was taken for ${kind}`);
  }
  return { rows, mistakes };
}
