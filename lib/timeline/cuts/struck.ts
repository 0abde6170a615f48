import { toParagraphs } from "@/lib/transcript/paragraphs";
import { firstIndex, middleOf } from "@/lib/transcript/ranges";
import { removeBleed } from "../bleed";
import { kindOfRole } from "../choices";
import { projectClip, type TimelineTranscript } from "../projection";
import { type Clip, type Track, toSeconds, toTicks } from "../snapshot";
import { speakerAt } from "../speakers";
import type { TimelineWord } from "../timeline-word";
import type { CutRecord } from "./record";

/** A word that a cut holds. */
export type StruckWord = Pick<
  TimelineWord,
  "text" | "spaceBefore" | "speaker" | "assetId" | "sourceStart" | "sourceEnd"
>;

/** Keeps the words of one cut from being taken for an echo of the next one's. */
const SPACING = toTicks(5);

/** Who speaks at a second of an asset on a track, or nobody. All of a recording may be in cuts, and so not in the cast. */
function speakerFinder({ recordings, cast, choices }: TimelineTranscript) {
  const strangers: string[] = [];
  return (assetId: string, trackId: string): ((time: number) => string) | undefined => {
    const present = recordings.find((recording) => recording.assetId === assetId);
    const { role, speaker } = choices.trackChoices[trackId] ?? {};
    if ((present?.kind ?? choices.chosen.get(assetId) ?? kindOfRole(role ?? "speech")) !== "speech") return undefined;
    const known = cast.get(assetId);
    if (known) return (time) => speakerAt(known, time);
    const neighbour = recordings.find(
      (other) =>
        other.trackIds.includes(trackId) && other.speakers.length === 1 && !choices.speakerNames.has(other.assetId),
    );
    const name = choices.speakerNames.get(assetId) || speaker || neighbour?.speakers[0];
    if (name) return () => name;
    if (!strangers.includes(trackId)) strangers.push(trackId);
    const numbered = new Set([...cast.values()].flatMap(({ voices }) => voices.map(({ name }) => name)));
    return () => `Speaker ${numbered.size + strangers.indexOf(trackId) + 1}`;
  };
}

/** What each record took out, in the words of the present transcript. The records are laid out like a timeline. */
export function struckWords(transcript: TimelineTranscript, records: readonly CutRecord[]): StruckWord[][] {
  const speakerOf = speakerFinder(transcript);
  const voices = new Map<string, { track: Track; words: TimelineWord[] }>();
  const starts: number[] = [];
  let start = 0;
  for (const record of records) {
    starts.push(toSeconds(start));
    for (const { trackId, offset, duration, sound } of record.parts.toSorted((a, b) => a.offset - b.offset)) {
      const speaker = sound && speakerOf(sound.assetId, trackId);
      if (!sound || !speaker) continue;
      const { assetId, source: trimStart, rate, gainDecibels } = sound;
      const placement = { start: start + offset, duration, trimStart, trimEnd: 0, rate };
      const clip: Clip = {
        id: "",
        kind: "audio",
        name: "",
        ...placement,
        assetId,
        audible: true,
        gainDecibels,
        animated: false,
        style: "",
      };
      const voice = voices.get(trackId) ?? {
        track: { id: trackId, name: "", kind: "audio", isMain: false, clips: [] },
        words: [],
      };
      voices.set(trackId, voice);
      voice.track.clips.push(clip);
      for (const word of projectClip(clip, trackId, transcript.sources))
        voice.words.push(Object.assign(word, { speaker: speaker((word.sourceStart + word.sourceEnd) / 2) }));
    }
    start += record.duration + SPACING;
  }
  removeBleed([...voices.values()], transcript.sources);

  const struck = records.map((): TimelineWord[] => []);
  for (const word of [...voices.values()].flatMap(({ words }) => words).sort((a, b) => a.start - b.start)) {
    struck[firstIndex(starts, (time) => time > middleOf(word)) - 1]?.push(word);
  }
  // People who talk at once are read one after the other.
  return struck.map((words) => toParagraphs(words).flatMap((paragraph) => paragraph.words));
}
