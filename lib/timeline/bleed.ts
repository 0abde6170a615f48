import { ENVELOPE_RATE, type Envelope, toDecibels } from "@/lib/transcript/envelope";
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

/** A word that two tracks both have, by its index in each. `lead` is how much louder the first of them is. */
interface SharedWord {
  first: number;
  second: number;
  lead: number;
}

/** What becomes of a word that two tracks have. It is kept by index, since sets of hours of words are slow to fill. */
const [WON, LOST] = [1, 2];

/** A word that a track heard right, but fainter by `lead`. */
interface Loss {
  start: number;
  lead: number;
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

function peak({ track }: Voice, sources: SourceTranscripts, range: TimeRange): number {
  return trackLoudness(track, sources, range).reduce((loudest, level) => Math.max(loudest, level));
}

/** The same for each of a track's own words, straight from the envelope: this runs for every word on every edit. */
function ownPeaks({ track, words }: Voice, sources: SourceTranscripts): (index: number) => number {
  const gains = new Map(track.clips.map(({ id, gainDecibels }) => [id, gainDecibels]));
  let last: { clipId: string; assetId: string; envelope?: Envelope; gain: number } | undefined;
  return (index) => {
    const { assetId, clipId, sourceStart, sourceEnd } = words[index] as TimelineWord;
    if (last?.clipId !== clipId || last.assetId !== assetId)
      last = { clipId, assetId, envelope: sources.get(assetId)?.envelope, gain: gains.get(clipId) ?? 0 };
    const { envelope, gain } = last;
    if (!envelope) return toDecibels(0) + gain;
    const end = Math.min(envelope.length, Math.ceil(sourceEnd * ENVELOPE_RATE - 0.5)) | 0;
    let level = 0;
    for (let frame = Math.round(sourceStart * ENVELOPE_RATE) | 0; frame < end; frame++) {
      if ((envelope[frame] as number) > level) level = envelope[frame] as number;
    }
    return toDecibels(level) + gain;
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
  let phrase: SharedWord[] = [];
  let phraseEnd = Number.NEGATIVE_INFINITY;
  for (let first = 0; first < a.words.length; first++) {
    const { start, end, text } = a.words[first] as TimelineWord;
    for (let second = from; second < b.words.length; second++) {
      const other = b.words[second] as TimelineWord;
      if (other.start > start + SYNC_SECONDS) break;
      if (other.start < start - SYNC_SECONDS) from = second + 1;
      else if (other.text === text || fold(other.text) === fold(text)) {
        if (start - phraseEnd >= PHRASE_GAP_SECONDS) {
          phrase = [];
          phrases.push(phrase);
        }
        phrase.push({ first, second, lead: peakOfA(first) - peakOfB(second) });
        phraseEnd = end;
        from = second + 1;
        break;
      }
    }
  }
  return phrases.filter((phrase) => {
    if (phrase.length > COINCIDENT_WORDS) return true;
    const { first, second } = phrase[0] as SharedWord;
    const [one, other] = [a.words[first], b.words[second]] as [TimelineWord, TimelineWord];
    return soundAlike([a, b], sources, one, other.start - one.start);
  });
}

/** Drops those of a voice's `unshared` words that are `other`'s speech, misheard. `lost` is in order. */
function dropMisheard(
  voice: Voice,
  other: Voice,
  unshared: readonly TimelineWord[],
  lost: readonly Loss[],
  sources: SourceTranscripts,
): void {
  const isOwn = (word: TimelineWord) => {
    const rival = other.words[firstIndex(other.words, ({ end }) => end > word.start - SYNC_SECONDS / 2)];
    if (!rival || rival.start > word.end + SYNC_SECONDS / 2) return true;
    const lead = peak(other, sources, word) - peak(voice, sources, word);
    const next = firstIndex(lost, ({ start }) => start >= word.start);
    const neighbours = lost
      .slice(Math.max(0, next - 3), next + 3)
      .filter(({ start }) => Math.abs(start - word.start) < NEIGHBOUR_SECONDS);
    if (neighbours.length > 0) return lead < mean(neighbours.map((near) => near.lead)) - OWN_VOICE_DECIBELS;
    return lead < FAINT_DECIBELS || !soundAlike([voice, other], sources, word);
  };
  const misheard = new Set(unshared.filter((word) => !isOwn(word)));
  if (misheard.size > 0) voice.words = voice.words.filter((word) => !misheard.has(word));
}

/** The mean lead of the shared words that neither track has clearly louder. */
function meanOfTies(phrases: readonly SharedWord[][]): number {
  let [sum, ties] = [0, 0];
  for (const phrase of phrases) {
    for (const { lead } of phrase) {
      if (Math.abs(lead) >= CLEAR_WORD_DECIBELS) continue;
      sum += lead;
      ties++;
    }
  }
  return sum / (ties || 1);
}

function separate(a: Voice, b: Voice, sources: SourceTranscripts): void {
  const phrases = findSharedPhrases(a, b, sources);
  // Near ties all go one way, or a camera as loud as the microphone would take every other word.
  const overall = meanOfTies(phrases);
  const sideOf = (voice: Voice) => ({ voice, fates: new Uint8Array(voice.words.length), lost: [] as Loss[] });
  const [one, other] = [sideOf(a), sideOf(b)];
  for (const phrase of phrases) {
    const ofPhrase = meanOfTies([phrase]);
    const tieBreak = Math.abs(ofPhrase) >= CLEAR_PHRASE_DECIBELS ? ofPhrase : overall;
    for (const { first, second, lead } of phrase) {
      const firstWins = (Math.abs(lead) >= CLEAR_WORD_DECIBELS ? lead : tieBreak) >= 0;
      one.fates[first] = firstWins ? WON : LOST;
      other.fates[second] = firstWins ? LOST : WON;
      if (firstWins) other.lost.push({ start: (b.words[second] as TimelineWord).start, lead });
      else one.lost.push({ start: (a.words[first] as TimelineWord).start, lead: -lead });
    }
  }
  const [onlyInA = [], onlyInB = []] = [one, other].map(({ voice, fates }) => {
    const unshared = voice.words.filter((_, index) => fates[index] === 0);
    voice.words = voice.words.filter((_, index) => fates[index] !== LOST);
    return unshared;
  });
  dropMisheard(a, b, onlyInA, one.lost, sources);
  dropMisheard(b, a, onlyInB, other.lost, sources);
}

/** Leaves speech that several tracks picked up only in the `words` of the track where it is loudest. */
export function removeBleed(voices: readonly Voice[], sources: SourceTranscripts): void {
  for (const [index, a] of voices.entries()) {
    for (const b of voices.slice(index + 1)) separate(a, b, sources);
  }
}
