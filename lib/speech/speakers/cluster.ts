import { clarityOf, dot } from "@/lib/transcript/voice-print";
import type { Excerpt, Phrase } from "./listen";

/** How close two groups must be to be one voice, if the smaller is long. At `HALF_SECONDS`, half of that will do. */
const SAME_VOICE = 0.72;
const HALF_SECONDS = 3;
/**
 * Where a voice is this much like itself, as on a close microphone, a long phrase is good evidence of another and counts
 * this many times. Short ones may be a cough, or hold the end of one turn and the start of the next.
 */
const CLEAR = { steadiness: 0.7, phraseSeconds: 2, weight: 5 };
/** With a count, groups must be this much closer at first, so that like voices are still apart when the count decides. */
const STRICTER = 0.12;
/** Joining groups that are this close does no harm. */
const HARMLESS = 0.8;
/** What it takes from their closeness that the segmentation heard them as two. */
const HEARD_APART = 0.15;
/** An excerpt has at most this many voices. */
const VOICES = 3;
/** A voice with less speech is not believed: a share of the recording, within these seconds. */
const LEAST_SPEECH = { share: 0.005, least: 1.5, most: 10 };
/** Phrases are taken this many at a time, and at most as many groups are carried on, which keeps the work linear. */
const BATCH = 80;

/** Phrases that are taken for one voice. */
export interface Group {
  phrases: Phrase[];
  seconds: number;
  /** Those of them that are in long phrases. */
  longSeconds: number;
  /** Of the phrases' prints, each as long as its speech. */
  sum: Float32Array;
  /** How much of the squared length of `sum` is the noise of short phrases, and what is left. */
  noise: number;
  strength: number;
  /** Its seconds in each voice of each excerpt, by `excerpt * VOICES + voice`. */
  places: Map<number, number>;
}

function toGroup(phrase: Phrase, excerpt: number): Group {
  const { print, seconds, voice } = phrase;
  const factor = seconds / Math.sqrt(dot(print, print));
  const noise = seconds ** 2 * (1 - clarityOf(seconds));
  return {
    phrases: [phrase],
    seconds,
    longSeconds: seconds > CLEAR.phraseSeconds ? seconds : 0,
    sum: Float32Array.from(print, (value) => value * factor),
    noise,
    strength: seconds ** 2 - noise,
    places: new Map([[excerpt * VOICES + voice, seconds]]),
  };
}

/** Uses up the larger of the two. */
function join(a: Group, b: Group): Group {
  const [{ phrases, places }, smaller] = a.phrases.length > b.phrases.length ? [a, b] : [b, a];
  for (const phrase of smaller.phrases) phrases.push(phrase);
  for (const [place, seconds] of smaller.places) places.set(place, (places.get(place) ?? 0) + seconds);
  const sum = a.sum.map((value, at) => value + (b.sum[at] as number));
  const noise = a.noise + b.noise;
  const strength = Math.max(dot(sum, sum) - noise, a.strength, b.strength);
  return {
    phrases,
    places,
    sum,
    noise,
    strength,
    seconds: a.seconds + b.seconds,
    longSeconds: a.longSeconds + b.longSeconds,
  };
}

/** The cosine that two groups would have without their noise, less if the segmentation heard them as two voices. */
function closeness(a: Group, b: Group): number {
  const [smaller, larger] = a.seconds < b.seconds ? [a, b] : [b, a];
  let apart = 0;
  for (const [place, seconds] of smaller.places) {
    const rival = (step: number) => larger.places.get(place - (place % VOICES) + ((place + step) % VOICES)) ?? 0;
    if (!larger.places.has(place)) apart += Math.min(seconds, 2 * (rival(1) + rival(2)));
  }
  const cosine = dot(a.sum, b.sum) / Math.sqrt(a.strength * b.strength);
  return cosine - HEARD_APART * Math.sqrt(apart / smaller.seconds);
}

/** Above zero for one voice. The less that a group says, the less like the other it has to sound. */
function margin(a: Group, b: Group): number {
  const [smaller, larger] = a.seconds < b.seconds ? [a, b] : [b, a];
  const isClear = larger.strength > CLEAR.steadiness * larger.seconds ** 2;
  const seconds = smaller.seconds + (isClear ? (CLEAR.weight - 1) * smaller.longSeconds : 0);
  return closeness(a, b) - (SAME_VOICE * seconds) / (seconds + HALF_SECONDS);
}

/** How much speech would go to a voice unlike its own, as a loss. */
const harm = (a: Group, b: Group) => (-(HARMLESS - closeness(a, b)) * a.seconds * b.seconds) / (a.seconds + b.seconds);

/** Joins the pair with the best score, for as long as `goesOn` says. */
function agglomerate(
  start: readonly Group[],
  scoreOf: (a: Group, b: Group) => number,
  goesOn: (score: number, count: number) => boolean,
): Group[] {
  const groups = [...start];
  const scores = groups.map((group, index) => groups.slice(0, index).map((other) => scoreOf(group, other)));
  while (groups.length > 1) {
    let [best, later, earlier] = [Number.NEGATIVE_INFINITY, 1, 0];
    for (const [index, row] of scores.entries()) {
      for (let at = 0; at < index; at++)
        if ((row[at] as number) > best) [best, later, earlier] = [row[at] as number, index, at];
    }
    if (!goesOn(best, groups.length)) break;
    const joined = join(groups[earlier] as Group, groups[later] as Group);
    for (const gone of [later, earlier]) {
      for (const list of [groups, scores, ...scores.slice(gone + 1)]) list.splice(gone, 1);
    }
    scores.push(groups.map((other) => scoreOf(joined, other)));
    groups.push(joined);
  }
  return groups;
}

const toGroups = (excerpts: readonly Excerpt[]) =>
  excerpts.flatMap((excerpt, index) => excerpt.map((phrase) => toGroup(phrase, index)));

function findGroups(excerpts: readonly Excerpt[], stricter: number): Group[] {
  const singles = toGroups(excerpts);
  let groups: Group[] = [];
  for (let from = 0; from < singles.length; from += BATCH) {
    const batch = [...groups, ...singles.slice(from, from + BATCH)];
    groups = agglomerate(batch, margin, (score, count) => score > stricter || count > BATCH);
  }
  return groups;
}

function believed(groups: readonly Group[]): Group[] {
  const total = groups.reduce((sum, { seconds }) => sum + seconds, 0);
  const least = Math.max(LEAST_SPEECH.least, Math.min(LEAST_SPEECH.most, total * LEAST_SPEECH.share));
  return groups.toSorted((a, b) => b.seconds - a.seconds).filter(({ seconds }, index) => !index || seconds >= least);
}

/** The phrases of each voice. With a `count` there are that many, or fewer if no more can be told apart. */
export function clusterPhrases(excerpts: readonly Excerpt[], count?: number): Group[] {
  const voices = count
    ? agglomerate(findGroups(excerpts, STRICTER), harm, (_, left) => left > count)
    : believed(findGroups(excerpts, 0));

  // An early join may have been wrong, and the groups that were not believed have to go somewhere.
  const settled = new Map<Group, Group>();
  for (const single of toGroups(excerpts)) {
    const scores = voices.map((voice) => closeness(single, voice));
    const voice = voices[scores.indexOf(Math.max(...scores))] as Group;
    const sofar = settled.get(voice);
    settled.set(voice, sofar ? join(single, sofar) : single);
  }
  return [...settled.values()];
}
