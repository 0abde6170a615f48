import { voicingOf } from "@/lib/audio/voice";
import { ENVELOPE_RATE } from "@/lib/transcript/envelope";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import { LANGUAGES } from "../languages";
import { lengthOf, type Passage, partOf, secondsOfSound, trimmed } from "../passage";
import type { Heard } from "./listen";
import { meanLog, type Reading } from "./whisper";

/** What Whisper calls music and noise, having heard little else under these names. */
const CATCH_ALL_LANGUAGES = new Set(["sn", "jw", "km", "haw", "nn", "la", "cy", "bo", "si", "mi"]);

/** The likeliest language, and how far that can be trusted, from 0 to 1. */
export function likeliest({ odds, noSpeech }: Heard): { language: string; certainty: number } {
  const top = Math.max(...odds);
  const language = LANGUAGES[odds.indexOf(top)] as string;
  return {
    language,
    certainty: (CATCH_ALL_LANGUAGES.has(language) ? top ** 8 : top) * Math.min(1, 2 * (1 - noSpeech)),
  };
}

export const oddsOf = ({ odds }: Heard, language: string) => odds[LANGUAGES.indexOf(language)] ?? 0;

/** How sure the model was of its text: the mean log-probability. A loop is sure of itself, and counts as the worst. */
export function scoreOf({ ended, probabilities }: Reading): number {
  return ended && probabilities.length > 0 ? meanLog(probabilities) : Number.NEGATIVE_INFINITY;
}

/** Turbo never gives the no-speech token more than this, and answers music with a confident "Thank you." */
const NO_SPEECH_UNUSED = 1e-8;

/**
 * Whether the text was made up for music or noise. The no-speech token alone misses most real music, but the model
 * then has no idea how to begin, nor of the language.
 */
export function isInvented(reading: Reading): boolean {
  if (isFluent(reading)) return false;
  if (reading.whole.noSpeech > 0.6) return true;
  const opening = meanLog(reading.probabilities.slice(0, 3));
  const brief = reading.words.length < 12;
  const { certainty } = likeliest(reading.whole);
  const guessed = brief && certainty < 0.9 && (reading.probabilities[0] ?? 0) < 0.35;
  if (reading.whole.noSpeech < NO_SPEECH_UNUSED && guessed) return true;
  if (certainty > 0.6) return brief && opening < -1.6 && scoreOf(reading) < -1.2;
  const sparse = reading.words.length < secondsOfSound(reading.passage) / 2;
  return sparse || (opening < -1 && (brief || scoreOf(reading) < -0.7));
}

/** A whole phrase written without doubt is speech, whatever the model first made of the sound. */
const isFluent = (reading: Reading) => reading.words.length >= 6 && scoreOf(reading) > -0.5;

/** Text that is added to a finished reading has to be surer than merely not invented. */
export function isConvincing(reading: Reading): boolean {
  const heard = reading.whole.noSpeech < 0.4 && likeliest(reading.whole).certainty > 0.6;
  return isFluent(reading) || (heard && scoreOf(reading) > -0.9 && (reading.probabilities[0] ?? 0) > 0.1);
}

/** The score under which OpenAI's own code tries again. */
const DOUBT = -1;

export const isDoubtful = (reading: Reading) => scoreOf(reading) < DOUBT;

/** The stretch, in the source's seconds, in which the speech goes from one language to another. */
export function findLanguageChange({ spans, passage }: Reading): TimeRange | undefined {
  const sure = spans.map((span) => ({ ...span, ...likeliest(span) })).filter(({ certainty }) => certainty > 0.8);
  for (const [index, after] of sure.entries()) {
    const before = sure[index - 1];
    if (!before || before.language === after.language) continue;
    const middle = (span: TimeRange) => passage.start + (span.start + span.end) / 2;
    return { start: middle(before), end: middle(after) };
  }
  return undefined;
}

/** In seconds: a gap between words is heard again when it is this long and has this much voice. */
const SHORTEST_GAP = 0.7;
const LEAST_VOICE = 0.25;

/** What the model made of the spans that lie inside a part of the passage, give or take `slack` seconds. */
function heardIn({ passage, spans }: Reading, part: TimeRange, slack: number): Heard[] {
  return spans.filter(
    ({ start, end }) => passage.start + start > part.start - slack && passage.start + end < part.end + slack,
  );
}

/** The parts of a passage that sound like a voice and have no words. */
export function findUnwritten(reading: Reading, words: Word[]): Passage[] {
  const { passage } = reading;
  return [{ end: passage.start }, ...words]
    .map(({ end }, index) => partOf(passage, { start: end, end: words[index]?.start ?? passage.end }))
    .filter((gap) => lengthOf(gap) >= SHORTEST_GAP)
    .map(trimmed)
    .filter((gap) => {
      // Music always has sound with a pitch, so the model's own ear decides where it has a clear view.
      const heard = heardIn(reading, gap, 1);
      if (heard.length > 1 && heard.every((span) => likeliest(span).certainty < 0.7)) return false;
      const voiced = voicingOf(gap.samples).filter(
        (voicing, frame) => voicing > 0.6 && (gap.sound[frame] as number) > 0.5,
      );
      return voiced.length >= LEAST_VOICE * ENVELOPE_RATE;
    });
}

/** Whether the model plainly heard speech in a gap of its own text. */
export function hearsSpeechIn(reading: Reading, gap: Passage): boolean {
  return heardIn(reading, gap, 0.2).some((span) => span.noSpeech < 0.4 && likeliest(span).certainty > 0.9);
}
