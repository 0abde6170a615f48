import { ENVELOPE_RATE, toDecibels } from "@/lib/transcript/envelope";
import { fold } from "@/lib/transcript/fold";
import { firstIndex } from "@/lib/transcript/ranges";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";
import type { TimeRange } from "@/lib/transcript/time-range";
import { trackLoudness } from "./loudness";
import type { Track } from "./snapshot";
import type { TimelineWord } from "./timeline-word";

/** How far apart two tracks may time one word: people line recordings up by eye, and alignment varies. */
const SYNC_SECONDS = 0.4;
/** Words that two tracks share belong to one phrase while they follow each other this closely. */
const PHRASE_GAP_SECONDS = 0.6;
/** Two people can say this many words at once, such as "thank you". */
const COINCIDENT_WORDS = 2;
/** A lead that settles one word by itself, and a lead that settles a phrase. Anything less is a near tie. */
const CLEAR_WORD_DECIBELS = 6;
const CLEAR_PHRASE_DECIBELS = 2.5;
/** Bleed keeps its distance below the voice. A word this much louder than that was said into this microphone. */
const OWN_VOICE_DECIBELS = 5;
const NEIGHBOUR_SECONDS = 2;
/** Without a shared word nearby, only this much fainter a copy of the other track's loudness is bleed. */
const FAINT_DECIBELS = 10;
const SAME_SOUND_CORRELATION = 0.85;
const CONTEXT_SECONDS = 0.6;

interface Voice {
  track: Track;
  words: TimelineWord[];
}

/** A word that two tracks both have. `lead` is how much louder the first of them is. */
interface SharedWord {
  first: TimelineWord;
  second: TimelineWord;
  lead: number;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

function peak({ track }: Voice, sources: SourceTranscripts, range: TimeRange): number {
  return trackLoudness(track, sources, range).reduce((loudest, level) => Math.max(loudest, level));
}

/** The same for a track's own words, straight from the envelope: this runs for every word on every edit. */
function ownPeaks({ track }: Voice, sources: SourceTranscripts): (word: TimelineWord) => number {
  const gains = new Map(track.clips.map(({ id, gainDecibels }) => [id, gainDecibels]));
  return ({ assetId, clipId, sourceStart, sourceEnd }) => {
    const envelope = sources.get(assetId)?.envelope;
    let level = 0;
    for (let frame = Math.round(sourceStart * ENVELOPE_RATE); frame + 0.5 < sourceEnd * ENVELOPE_RATE; frame++) {
      level = Math.max(level, envelope?.[frame] ?? 0);
    }
    return toDecibels(level) + (gains.get(clipId) ?? 0);
  };
}

/** How a track's amplitude departs from its mean. In decibels, the noise floor would outweigh the voice. */
function contour({ track }: Voice, sources: SourceTranscripts, start: number, end: number): number[] {
  const amplitudes = trackLoudness(track, sources, { start, end }).map((level) => 10 ** (level / 20));
  const average = mean(amplitudes);
  return amplitudes.map((amplitude) => amplitude - average);
}

const dot = (a: number[], b: number[]) => a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

/** Whether two tracks rise and fall together at a word, as two recordings of one voice do. */
function soundAlike([a, b]: [Voice, Voice], sources: SourceTranscripts, word: TimeRange, lag = 0): boolean {
  // Each side is tried alone, because the other speaker may take over right beside the word.
  return [0, CONTEXT_SECONDS].some((earlier) => {
    const [start, end] = [word.start - earlier, word.end + CONTEXT_SECONDS - earlier];
    const [one, other] = [contour(a, sources, start, end), contour(b, sources, start + lag, end + lag)];
    return dot(one, other) > SAME_SOUND_CORRELATION * Math.sqrt(dot(one, one) * dot(other, other));
  });
}

function findSharedPhrases(a: Voice, b: Voice, sources: SourceTranscripts): SharedWord[][] {
  const phrases: SharedWord[][] = [];
  const [peakOfA, peakOfB] = [ownPeaks(a, sources), ownPeaks(b, sources)];
  let from = 0;
  for (const first of a.words) {
    while ((b.words[from]?.start ?? Infinity) < first.start - SYNC_SECONDS) from++;
    for (let index = from; (b.words[index]?.start ?? Infinity) <= first.start + SYNC_SECONDS; index++) {
      const second = b.words[index] as TimelineWord;
      if (second.text !== first.text && fold(second.text) !== fold(first.text)) continue;
      const shared = { first, second, lead: peakOfA(first) - peakOfB(second) };
      const phrase = phrases.at(-1);
      if (phrase && first.start - (phrase.at(-1) as SharedWord).first.end < PHRASE_GAP_SECONDS) phrase.push(shared);
      else phrases.push([shared]);
      from = index + 1;
      break;
    }
  }
  return phrases.filter((phrase) => {
    const { first, second } = phrase[0] as SharedWord;
    return phrase.length > COINCIDENT_WORDS || soundAlike([a, b], sources, first, second.start - first.start);
  });
}

/** Drops the words of `voice` that are `other`'s speech, misheard. `lost` are those that it heard right, in order. */
function dropMisheard(
  voice: Voice,
  other: Voice,
  shared: ReadonlySet<TimelineWord>,
  lost: readonly { start: number; lead: number }[],
  sources: SourceTranscripts,
): void {
  voice.words = voice.words.filter((word) => {
    if (shared.has(word)) return true;
    const rival = other.words[firstIndex(other.words, ({ end }) => end > word.start - SYNC_SECONDS / 2)];
    if (!rival || rival.start > word.end + SYNC_SECONDS / 2) return true;
    const lead = peak(other, sources, word) - peak(voice, sources, word);
    const next = firstIndex(lost, ({ start }) => start >= word.start);
    const neighbours = lost
      .slice(Math.max(0, next - 3), next + 3)
      .filter(({ start }) => Math.abs(start - word.start) < NEIGHBOUR_SECONDS);
    if (neighbours.length > 0) return lead < mean(neighbours.map((near) => near.lead)) - OWN_VOICE_DECIBELS;
    return lead < FAINT_DECIBELS || !soundAlike([voice, other], sources, word);
  });
}

function separate(a: Voice, b: Voice, sources: SourceTranscripts): void {
  const phrases = findSharedPhrases(a, b, sources);
  const closeLeads = (words: SharedWord[]) =>
    words.map(({ lead }) => lead).filter((lead) => Math.abs(lead) < CLEAR_WORD_DECIBELS);
  // Near ties all go one way, or a camera as loud as the microphone would take every other word.
  const overall = mean(phrases.flatMap(closeLeads));
  const winners = new Set<TimelineWord>();
  const losers = new Set<TimelineWord>();
  const lostByA: { start: number; lead: number }[] = [];
  const lostByB: typeof lostByA = [];
  for (const phrase of phrases) {
    const ofPhrase = mean(closeLeads(phrase));
    const tieBreak = Math.abs(ofPhrase) >= CLEAR_PHRASE_DECIBELS ? ofPhrase : overall;
    for (const { first, second, lead } of phrase) {
      const firstWins = (Math.abs(lead) >= CLEAR_WORD_DECIBELS ? lead : tieBreak) >= 0;
      winners.add(firstWins ? first : second);
      losers.add(firstWins ? second : first);
      if (firstWins) lostByB.push({ start: second.start, lead });
      else lostByA.push({ start: first.start, lead: -lead });
    }
  }
  for (const voice of [a, b]) voice.words = voice.words.filter((word) => !losers.has(word));
  dropMisheard(a, b, winners, lostByA, sources);
  dropMisheard(b, a, winners, lostByB, sources);
}

/** Leaves speech that several tracks picked up only in the `words` of the track where it is loudest. */
export function removeBleed(voices: readonly Voice[], sources: SourceTranscripts): void {
  for (const [index, a] of voices.entries()) {
    for (const b of voices.slice(index + 1)) separate(a, b, sources);
  }
}
