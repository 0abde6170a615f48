import { Failure } from "@/lib/results/failure";
import { done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { correctionId, type Edits, speakersCalled } from "@/lib/storage/edits";
import { MERGE, SPEAKER, TURN, VOICE_OWNER } from "@/lib/storage/record-kinds";
import { put, type RecordWrite } from "@/lib/storage/records";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { SourceRange } from "@/lib/transcript/excerpt";
import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Action } from "../context";
import { beginStep } from "./corrections";

export const MAX_NAME_LENGTH = 60;
/** A voice is known again by this many of its longest turns. */
const SAMPLE_TURNS = 30;

export function cleanName(written: string): string {
  const name = written.trim().replace(/\s+/g, " ");
  if (name.length <= MAX_NAME_LENGTH) return name;
  throw new Failure("bad-argument", `A name can have at most ${MAX_NAME_LENGTH} characters.`);
}

function requireName(written: string): string {
  const name = cleanName(written);
  if (!name) throw new Failure("bad-argument", "Give the speaker a name.");
  return name;
}

/** Collects the records of one change of speakers. A name that exists is that person. */
export class SpeakerWrites {
  readonly writes: RecordWrite[] = [];
  private readonly added = new Map<string, string>();

  constructor(
    private readonly edits: Edits,
    private readonly step = "",
  ) {}

  idOf(name: string): string {
    const known = this.added.get(name) ?? speakersCalled(this.edits, name)[0];
    if (known) return known;
    const id = crypto.randomUUID();
    this.added.set(name, id);
    this.writes.push(put(SPEAKER, id, { name }));
    return id;
  }

  /** All of it. This is no part of the step, since a recording has only one such record. */
  giveRecording(assetId: string, name: string): void {
    const speakerId = this.idOf(name);
    this.writes.push(put(TURN, assetId, { assetId, speakerId }));
  }

  giveRange(assetId: string, { start, end }: TimeRange, name: string): void {
    const [speakerId, { step }] = [this.idOf(name), this];
    this.writes.push(put(TURN, this.nextId(), { assetId, speakerId, range: { start, end }, step }));
  }

  giveVoice({ choices, sources }: TimelineTranscript, assetId: string, voice: number, name: string): void {
    const turns = choices.found.get(assetId)?.turns.filter((turn) => turn.voice === voice) ?? [];
    const sample = (turns.length > 0 ? turns : (sources.get(assetId)?.covered ?? []))
      .toSorted((a, b) => b.end - b.start - (a.end - a.start))
      .slice(0, SAMPLE_TURNS)
      .map(({ start, end }) => ({ start, end }));
    const [speakerId, { step }] = [this.idOf(name), this];
    this.writes.push(
      put(VOICE_OWNER, this.nextId(), { assetId, speakerId, sample, toldApart: turns.length > 0, step }),
    );
  }

  /** Gives every voice that shows as `shown` to `name`. A number that is so fixed is a name like any other. */
  giveVoices(transcript: TimelineTranscript, shown: string, name: string): void {
    for (const [assetId, { voices }] of transcript.cast) {
      for (const [index, voice] of voices.entries()) {
        if (voice.name === shown && !voice.isWhole) this.giveVoice(transcript, assetId, index, name);
      }
    }
  }

  merge(from: string, to: string): void {
    const target = this.idOf(to);
    const added = this.added.get(from);
    for (const id of [...speakersCalled(this.edits, from), ...(added ? [added] : [])]) {
      this.writes.push(put(MERGE, this.nextId(), { from: id, to: target, step: this.step }));
    }
  }

  private nextId(): string {
    return correctionId(this.step, this.writes.length);
  }
}

/** The records that give stretches of recordings to people, as part of this step of the undo history. */
export function giveRanges(
  edits: Edits,
  ranges: readonly { assetId: string; range: TimeRange; name: string }[],
  step: string,
): RecordWrite[] {
  const change = new SpeakerWrites(edits, step);
  for (const { assetId, range, name } of ranges) change.giveRange(assetId, range, requireName(name));
  return change.writes;
}

/** Everyone who has a name or a number in the project, on the timeline or not. */
export function namesIn({ cast, speakers }: Pick<TimelineTranscript, "cast" | "speakers">): string[] {
  const all = [...cast.values()].flatMap(({ voices, labels }) =>
    [...new Set(labels.values)].map((label) => (typeof label === "string" ? label : (voices[label]?.name ?? ""))),
  );
  return [...new Set([...speakers, ...all])];
}

/** Renames a speaker everywhere. With the name of another, the two become one. It can be undone. */
export const renameSpeaker: Action<{ speaker: string; name: string }> = ({ speaker, name: written }, context) =>
  context.queue.add(async () => {
    const name = requireName(written);
    const [{ edits }, transcript] = await Promise.all([context.transcripts.words(), context.transcripts.timeline()]);
    const names = namesIn(transcript);
    if (!names.includes(speaker))
      throw new Failure("gone", `Nobody is called “${speaker}” now, so nothing was changed.`);
    if (name === speaker) return done(`That is already “${name}”.`);

    const { step, writes } = await beginStep(context, edits);
    const change = new SpeakerWrites(edits, step);
    // A track's name is not a speaker's record, so its recordings first take it as their own.
    for (const [assetId, { voices }] of transcript.cast) {
      if (!voices.some((voice) => voice.isWhole && voice.name === speaker)) continue;
      if (!transcript.choices.speakerNames.has(assetId)) {
        change.giveRecording(assetId, speaker);
      }
    }
    change.merge(speaker, name);
    change.giveVoices(transcript, speaker, name);
    change.giveVoices(transcript, name, name);
    await context.transcripts.edit([...writes, ...change.writes]);
    return done(names.includes(name) ? `Merged “${speaker}” into “${name}”.` : `“${speaker}” is now “${name}”.`);
  });

/** Says who speaks these words, each given by its own times. It can be undone. */
export const giveWords: Action<{ words: readonly SourceRange[]; name: string }> = ({ words, name: written }, context) =>
  context.queue.add(async () => {
    const name = requireName(written);
    if (words.length === 0) throw new Failure("bad-argument", "There are no words there.");
    const [{ edits }, transcript] = await Promise.all([context.transcripts.words(), context.transcripts.timeline()]);
    const { step, writes } = await beginStep(context, edits);
    const change = new SpeakerWrites(edits, step);
    change.giveVoices(transcript, name, name);
    for (const { assetId, ...range } of toSourceRanges(words, transcript)) change.giveRange(assetId, range, name);
    await context.transcripts.edit([...writes, ...change.writes]);
    return done(`Gave ${count(words.length, "word")} to “${name}”.`);
  });

/** Ranges that hold these words and no others, such as those that a cut took from between them. */
function toSourceRanges(words: readonly SourceRange[], { sources }: TimelineTranscript): SourceRange[] {
  const ranges: SourceRange[] = [];
  const inOrder = words.toSorted((a, b) => a.assetId.localeCompare(b.assetId) || a.start - b.start);
  for (const { assetId, start, end: wordEnd } of inOrder) {
    // A word of no length still has to lie inside.
    const end = Math.max(wordEnd, start + 0.001);
    const last = ranges.at(-1);
    const all = sources.get(assetId)?.words ?? [];
    const next = last && all[firstIndex(all, (word) => middleOf(word) >= last.end)];
    if (last?.assetId === assetId && (start <= last.end || next?.start === start)) last.end = Math.max(last.end, end);
    else ranges.push({ assetId, start, end });
  }
  return ranges;
}
