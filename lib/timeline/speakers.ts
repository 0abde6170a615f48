import { firstIndex, subtractRanges, totalLength } from "@/lib/transcript/ranges";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { type FoundVoices, linkVoices, type Stretches, valueAt, voiceIn } from "@/lib/transcript/voices";
import type { RecordingChoices } from "./choices";
import { timelineRangeOf } from "./clip-time";
import type { ClipOnTrack, RecordingInUse } from "./recordings";
import type { TimelineWord } from "./timeline-word";
import { type Label, labelsOf } from "./voice-stretches";

/** Recordings that play at once for more than this share of the shorter one are two microphones. */
const SIMULTANEOUS_SHARE = 0.5;
/** A voice that keeps less than this share of its words, the rest being louder elsewhere, is another microphone's. */
const BLEED_SHARE = 0.2;
/** Two microphones are two people when the quieter one has at least this share of the other's words. */
const OWN_SHARE = 0.1;
/** A name for all of a recording is also its voice's name elsewhere, if that voice has this share of the speech. */
const SOLE_SHARE = 0.8;

/** One voice of one recording. A recording whose voices have not been told apart has one. */
export interface CastVoice {
  name: string;
  /** The name is the one that the user gave to the whole recording or to its track. */
  isWhole: boolean;
  /** How many of its words are on the timeline. */
  words: number;
  /** Most of them are louder on another microphone. */
  isBleed: boolean;
}

/** Who speaks in a recording. */
export interface CastRecording {
  labels: Stretches<Label>;
  voices: CastVoice[];
  /** Those of them who have words on the timeline, or else the first. */
  speakers: string[];
}

/** By asset id: the recordings of speech on the timeline, and any others whose voices were found or named. */
export type Cast = ReadonlyMap<string, CastRecording>;

export function speakerAt({ labels, voices }: Omit<CastRecording, "speakers">, time: number): string {
  const label = valueAt(labels, time) ?? 0;
  return typeof label === "string" ? label : (voices[label]?.name ?? "");
}

interface Voice extends CastVoice {
  /** Voices with the same key are one person. */
  person: string;
  /** How many of its words play, with those that another microphone has louder. */
  played: number;
}

interface Entry extends CastRecording {
  assetId: string;
  voices: Voice[];
  found?: FoundVoices;
  playing: TimeRange[];
  homeTrackId?: string;
  wholeName?: string;
  /** The timeline second of its first word. */
  first: number;
}

/** The track that has most of a recording's picture, or else of its sound. Separating the sound does not change it. */
function homeTrackOf(clips: readonly ClipOnTrack[]): string {
  const pictures = clips.filter(({ clip }) => clip.kind === "video");
  const lengths = new Map<string, number>();
  for (const { clip, trackId } of pictures.length > 0 ? pictures : clips) {
    lengths.set(trackId, (lengths.get(trackId) ?? 0) + clip.duration);
  }
  return [...lengths].reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

function playAtOnce(a: readonly TimeRange[], b: readonly TimeRange[]): boolean {
  const shared = totalLength(a) - totalLength(subtractRanges(a, b));
  return shared > SIMULTANEOUS_SHARE * Math.min(totalLength(a), totalLength(b));
}

const links = new WeakMap<object, Map<string, number[]>>();

function listEntries(recordings: readonly RecordingInUse[], sources: SourceTranscripts, choices: RecordingChoices) {
  const linked = links.get(choices.found) ?? linkVoices(choices.found);
  links.set(choices.found, linked);
  const entries = new Map<string, Entry>();
  const add = (assetId: string, { trackName, ...rest }: Partial<Entry> & { trackName?: string } = {}) => {
    const people = linked.get(assetId)?.map((person) => `voice ${person}`) ?? [];
    const found = people.length > 0 ? choices.found.get(assetId) : undefined;
    const voices = (found ? people : [""]).map((person) => ({
      person,
      name: "",
      isWhole: false,
      isBleed: false,
      words: 0,
      played: 0,
    }));
    const labels = labelsOf(assetId, sources.get(assetId), choices);
    const hasNamedVoice = choices.namedVoices.some((named) => named.assetId === assetId);
    const wholeName = choices.speakerNames.get(assetId) || (hasNamedVoice ? undefined : trackName);
    entries.set(assetId, {
      assetId,
      labels,
      voices,
      speakers: [],
      found,
      wholeName,
      playing: [],
      first: Number.MAX_VALUE,
      ...rest,
    });
  };
  for (const { assetId, clips } of recordings) {
    const spoken = clips.filter(({ clip, kind }) => clip.audible && kind === "speech");
    if (spoken.length === 0) continue;
    const homeTrackId = homeTrackOf(clips);
    const ofTrack = [...spoken.map(({ trackId }) => trackId), homeTrackId].map(
      (id) => choices.trackChoices[id]?.speaker,
    );
    const playing = spoken.map(({ clip }) => timelineRangeOf(clip));
    add(assetId, { playing, homeTrackId, trackName: ofTrack.find(Boolean) });
  }
  const named = [...choices.namedVoices, ...choices.namedRanges].map(({ assetId }) => assetId);
  for (const assetId of [...choices.found.keys(), ...named]) if (!entries.has(assetId)) add(assetId);
  return entries;
}

/** Calls back with each word's label. Words come in order, so a label is seldom looked up. */
function visit(
  words: readonly TimelineWord[],
  cast: ReadonlyMap<string, Entry>,
  use: (word: TimelineWord, entry: Entry, label: Label) => void,
) {
  let entry: Entry | undefined;
  let at = 0;
  for (const word of words) {
    if (entry?.assetId !== word.assetId) [entry, at] = [cast.get(word.assetId), 0];
    if (!entry) continue;
    const { starts, values } = entry.labels;
    const time = (word.sourceStart + word.sourceEnd) / 2;
    if (time < (starts[at] as number) || time >= (starts[at + 1] ?? Number.POSITIVE_INFINITY)) {
      at = firstIndex(starts, (start) => start > time) - 1;
    }
    use(word, entry, values[at] as Label);
  }
}

const mainVoice = ({ voices }: Entry) => voices.reduce((most, voice) => (voice.words > most.words ? voice : most));

/** Where voices are not known, recordings that follow each other on a track are one person. */
function groupByTrack(entries: readonly Entry[]): void {
  const groups: { person: string; homeTrackId?: string; playing: TimeRange[] }[] = [];
  for (const entry of entries.filter(({ found }) => !found)) {
    const { assetId, homeTrackId, playing } = entry;
    const voice = mainVoice(entry);
    const same = groups.find((other) => other.homeTrackId === homeTrackId && !playAtOnce(playing, other.playing));
    voice.person = voice.name ? `name ${voice.name}` : (same?.person ?? `recording ${assetId}`);
    if (voice.name) continue;
    if (same) same.playing.push(...playing);
    else groups.push({ person: voice.person, homeTrackId, playing: [...playing] });
  }
}

/** Each microphone also hears the others, and faint or mixed voices must not make more people or fewer. */
function separateMicrophones(entries: readonly Entry[]): void {
  const told = entries.filter(({ found }) => found).map((entry) => ({ entry, main: mainVoice(entry) }));
  for (const [index, { entry, main }] of told.entries()) {
    const isTaken = told.slice(0, index).some(({ entry: other, main: theirs }) => {
      const bothSpeak = Math.min(main.words, theirs.words) > OWN_SHARE * Math.max(main.words, theirs.words);
      return theirs.person === main.person && bothSpeak && playAtOnce(entry.playing, other.playing);
    });
    if (isTaken) main.person = `recording ${entry.assetId}`;
  }
  const speaking = new Set(
    told.flatMap(({ entry }) => entry.voices.flatMap((voice) => (voice.isBleed ? [] : voice.person))),
  );
  for (const { entry, main } of told) {
    for (const voice of entry.voices) if (voice.isBleed && !speaking.has(voice.person)) voice.person = main.person;
  }
}

/** Gives voices the names that the user set for them, and returns the named voices in order of weight, least first. */
function applyNames(entries: ReadonlyMap<string, Entry>, { namedVoices }: RecordingChoices): Voice[] {
  const named: Voice[] = [];
  for (const { voices, found, wholeName } of entries.values()) {
    if (!wholeName) continue;
    const seconds = found?.voices.map((voice) => voice.seconds) ?? [];
    const least = SOLE_SHARE * seconds.reduce((sum, value) => sum + value, 0);
    for (const voice of voices) Object.assign(voice, { name: wholeName, isWhole: true });
    named.push(...voices.filter((_, index) => (seconds[index] ?? 0) >= least));
  }
  for (const { assetId, sample, toldApart, name } of namedVoices) {
    const { voices, found } = entries.get(assetId) ?? {};
    const voice = found ? voices?.[voiceIn(found, sample)] : !toldApart && voices?.[0];
    if (voice && !voice.isWhole) named.push(Object.assign(voice, { name }));
  }
  return named;
}

/**
 * Finds who speaks where, and writes it on the words that `tracks` kept of those `played`. People without a name are
 * numbered by their recording's first word on the timeline and then by their own first in that recording, so cutting
 * one of them changes no number.
 */
export function castSpeakers(
  recordings: readonly RecordingInUse[],
  words: { played: readonly TimelineWord[][]; kept: readonly TimelineWord[][] },
  sources: SourceTranscripts,
  choices: RecordingChoices,
): Cast {
  const cast = listEntries(recordings, sources, choices);
  for (const [index, kept] of words.kept.entries()) {
    visit(kept, cast, ({ start }, entry, label) => {
      if (start < entry.first) entry.first = start;
      if (typeof label === "number") (entry.voices[label] as Voice).words++;
    });
    const played = words.played[index] ?? [];
    if (played.length === kept.length) continue;
    visit(played, cast, (_, { voices }, label) => typeof label === "number" && (voices[label] as Voice).played++);
  }
  const entries = [...cast.values()].sort((a, b) => a.first - b.first);
  const voices = entries.flatMap((entry) => entry.voices);
  for (const voice of voices) voice.isBleed = voice.words < voice.played * BLEED_SHARE;
  const named = applyNames(cast, choices);
  groupByTrack(entries);
  separateMicrophones(entries);

  const names = new Map(named.map(({ person, name }) => [person, name]));
  const taken = new Set([...voices.map(({ name }) => name), ...choices.namedRanges.map(({ name }) => name)]);
  const numbered = new Set<string>();
  let number = 0;
  for (const voice of voices.toSorted((a, b) => Number(a.isBleed) - Number(b.isBleed))) {
    const { person } = voice;
    if (!numbered.has(person)) {
      numbered.add(person);
      do number++;
      while (!names.has(person) && taken.has(`Speaker ${number}`));
      if (!names.has(person)) names.set(person, `Speaker ${number}`);
    }
    voice.name ||= names.get(person) as string;
  }
  for (const kept of words.kept) {
    visit(kept, cast, (word, entry, label) => {
      word.speaker = typeof label === "string" ? label : (entry.voices[label] as Voice).name;
      if (!entry.speakers.includes(word.speaker)) entry.speakers.push(word.speaker);
    });
  }
  for (const { speakers, voices } of entries) if (speakers.length === 0) speakers.push((voices[0] as Voice).name);
  return cast;
}

/** For a recording that is on no timeline. */
export function castAlone(
  assetId: string,
  sources: SourceTranscripts,
  choices: RecordingChoices,
): Pick<CastRecording, "voices"> {
  const name = choices.speakerNames.get(assetId) ?? "Speaker 1";
  const alone = { voices: [{ name, isWhole: false, isBleed: false, words: 0 }] };
  return castSpeakers([], { played: [], kept: [] }, sources, choices).get(assetId) ?? alone;
}
