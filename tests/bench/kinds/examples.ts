import { STRETCH_SECONDS } from "@/lib/audio/classify/judge";
import { RATE } from "@/lib/audio/classify/spectrogram";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { Corpus, Group } from "./corpus";
import { atLevel, atSpeed, compress, join, mix, type Studio } from "./studio";

const LENGTH = STRETCH_SECONDS * RATE;
/** Enough for a stretch at the highest speed. */
const SECONDS = STRETCH_SECONDS * 1.3;

/** Connected speech and singing are what is hardest to tell apart, and what most recordings hold. */
const isFavoured = ({ name }: Group) => !/^(words|hedgewars)/.test(name);
const isSung = ({ name }: Group) => name.startsWith("songs");

function takeSpeech({ speech, music, effect }: Corpus, studio: Studio): Float32Array {
  const group = studio.pick(studio.chance(0.6) ? speech.filter(isFavoured) : speech);
  let sound = studio.chance(0.2) ? studio.excerpt(group, studio.between(1, SECONDS)) : studio.stream(group, SECONDS);
  if (studio.chance(0.1)) sound = mix(sound, studio.stream(studio.pick(speech), SECONDS), studio.between(0, 12));
  if (studio.chance(0.15)) sound = join(new Float32Array(Math.round(studio.between(0, 1.8) * RATE)), sound);
  if (studio.chance(0.3)) sound = compress(sound);
  if (studio.chance(0.3)) sound = studio.reverberate(sound, studio.between(0.2, 1.1), studio.between(-6, 10));
  if (studio.chance(0.35)) return mix(sound, studio.stream(studio.pick(music), SECONDS), studio.between(5, 22));
  return studio.chance(0.25) ? mix(sound, studio.stream(studio.pick(effect), SECONDS), studio.between(2, 20)) : sound;
}

function takeMusic({ music }: Corpus, studio: Studio): Float32Array {
  const sound = studio.excerpt(studio.pick(studio.chance(0.3) ? music.filter(isSung) : music), SECONDS);
  return studio.chance(0.1) ? studio.reverberate(sound, studio.between(0.3, 1.1), studio.between(0, 10)) : sound;
}

function takeEffect({ effect }: Corpus, studio: Studio): Float32Array {
  if (studio.chance(0.12)) return studio.roomTone(SECONDS * RATE);
  const group = studio.pick(effect);
  const sound = studio.chance(0.8) ? studio.excerpt(group, SECONDS) : studio.stream(group, SECONDS);
  return studio.chance(0.2) ? studio.reverberate(sound, studio.between(0.2, 1.1), studio.between(-6, 10)) : sound;
}

/** One stretch to learn from, at any speed, through any microphone and in any noise. */
export function makeExample(kind: RecordingKind, corpus: Corpus, studio: Studio): Float32Array {
  const take = { speech: takeSpeech, music: takeMusic, effect: takeEffect }[kind];
  let sound = atSpeed(take(corpus, studio), studio.between(0.8, 1.25)).subarray(0, LENGTH);
  if (studio.chance(0.5)) sound = studio.colour(sound);
  if (studio.chance(kind === "music" ? 0.15 : 0.45)) {
    sound = mix(sound, studio.roomTone(sound.length), studio.between(kind === "music" ? 12 : 0, 35));
  }
  return atLevel(sound, -20);
}
