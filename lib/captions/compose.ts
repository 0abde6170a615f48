import { frameTicks, timelineEnd } from "@/lib/timeline/cuts/frames";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { TICKS_PER_SECOND, toSeconds, toTicks } from "@/lib/timeline/snapshot";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { joinWords } from "@/lib/transcript/word";
import { type Anchor, anchorOf } from "./anchor";
import type { Cue } from "./cue";
import { buildCues } from "./cues";
import { contentOf, type ExistingCaption, type ExistingTrack, isHandMade, lookChanges } from "./existing";
import { type Caption, keepHandEdits } from "./hand-edits";
import { type Layout, spell } from "./layout";
import type { CaptionNote } from "./notes";
import { asSpoken, type CaptionWord, reword } from "./reword";
import type { CaptionStyle } from "./style";
import { linesOf, withoutDirectionMarks } from "./text";
import { type Translations, textsOf, translateCue } from "./translation";

export interface Composition {
  style: CaptionStyle;
  layout: Layout;
  existing: ExistingTrack;
  givenStyle: CaptionStyle;
  /** Whether a caption that the user changed can stay as it is in the new layout. */
  canKeep(caption: ExistingCaption): boolean;
  /** The translations that are new. Those on the track are used again. */
  translation?: { language: string; texts: Translations };
}

export interface Composed {
  captions: Caption[];
  /** Of the captions that the user deleted. */
  deleted: Anchor[];
  /** Spoken texts that have no translation yet. */
  untranslated: string[];
}

/** The captions that the timeline's speech should have now, with the user's changes to earlier ones carried over. */
export function composeCaptions(
  transcript: Pick<TimelineTranscript, "timeline" | "words">,
  composition: Composition,
): Composed {
  const { style, layout, existing, translation } = composition;
  const { timeline } = transcript;
  const frame = frameTicks(timeline);
  const end = timelineEnd({ ...timeline, tracks: timeline.tracks.filter(({ kind }) => kind !== "text") });

  const origins = new Map<TimelineWord, ExistingCaption>();
  const shown = new Map<TimelineWord, CaptionWord | undefined>(transcript.words.map((word) => [word, asSpoken(word)]));
  // By first word. These stand in the list of cues so that their neighbours are timed as before.
  const settled = new Map<CaptionWord | undefined, { cue: Cue<CaptionWord>; clips: Caption[] }>();
  function settle(spoken: TimelineWord[], clips: Caption[]) {
    const words = spoken.map((word) => shown.get(word) as CaptionWord);
    const [start, end] = [Math.min(...words.map((word) => word.start)), Math.max(...words.map((word) => word.end))];
    settled.set(words[0], { cue: { start, end, lines: [words], dialogue: false }, clips });
  }

  for (const words of existing.deleted) settle(words, []);
  for (const caption of existing.captions) {
    const kept = composition.canKeep(caption) && keepHandEdits(caption, layout, frame);
    for (const word of caption.words) origins.set(word, caption);
    if (kept) settle(caption.words, kept);
    else if (caption.reworded && !translation) {
      for (const word of caption.words) shown.set(word, undefined);
      for (const word of reword(caption, composition.givenStyle)) shown.set(word.spoken[0] as TimelineWord, word);
    }
  }

  const words = [...shown.values()].filter((word) => word !== undefined);
  for (const word of words) word.text = spell(word.text, word.language, style);
  const fixed = [...settled.values()].map(({ cue }) => cue);
  const cues = buildCues(words, layout.rules, { rate: TICKS_PER_SECOND / frame, end: toSeconds(end) }, fixed);

  const known = new Map([...existing.captions.flatMap(translationsOf), ...(translation?.texts ?? [])]);
  const untranslated = new Set<string>();
  function write(cue: Cue<CaptionWord>): Pick<CaptionNote, "content" | "wording" | "translations"> {
    if (!translation) {
      const words = cue.lines.flat();
      const own = (word: CaptionWord) => ({ ...word, text: word.wording ?? joinWords(word.spoken) });
      const isReworded = words.some((word) => word.wording !== undefined);
      return { content: linesOf(cue).join("\n"), ...(isReworded && { wording: joinWords(words.map(own)) }) };
    }
    const { language } = translation;
    const spoken = { ...cue, lines: cue.lines.map((line) => line.flatMap((word) => word.spoken)) };
    const texts = textsOf(spoken);
    for (const text of texts) if (!known.has(text)) untranslated.add(text);
    const translated = translateCue(
      spoken,
      language,
      (text) => spell(known.get(text) ?? text, language, style),
      layout.rules,
    );
    return {
      content: linesOf(translated).join("\n"),
      translations: texts.map((text) => [text, known.get(text) ?? text]),
    };
  }

  const usedIds = new Set([...settled.values()].flatMap(({ clips }) => clips.map(({ id }) => id)));
  const captions = cues.flatMap((cue): Caption[] => {
    const kept = settled.get(cue.lines[0]?.[0]);
    if (kept) return kept.clips;
    const spoken = cue.lines.flat().flatMap((word) => word.spoken);
    const earlier = [...new Set(spoken.flatMap((word) => origins.get(word) ?? []))];
    // Taking over a clip keeps what we do not know about it, such as italics or an animation.
    const id = earlier.map(({ pieces }) => pieces[0].id).find((id) => !usedIds.has(id));
    usedIds.add(id);
    const restyled = earlier.find(isHandMade);
    const text = write(cue);
    const look = layout.lookOf(text.content);
    const times = { start: toTicks(cue.start), duration: toTicks(cue.end) - toTicks(cue.start) };
    const caption = { ...text, ...times, look, anchor: anchorOf(spoken), words: spoken.map((word) => word.text) };
    const ownLook = restyled && lookChanges(restyled.pieces[0].text.look, restyled.note.look);
    return [{ ...(id && { id }), ...times, content: text.content, look: { ...look, ...ownLook }, note: { caption } }];
  });

  return {
    captions: separate(captions, frame),
    deleted: existing.deleted.map(anchorOf),
    untranslated: [...untranslated],
  };
}

function translationsOf(caption: ExistingCaption): [string, string][] {
  const { translations = [] } = caption.note;
  const [only, second] = translations;
  if (!caption.reworded || !only || second) return translations;
  return [[only[0], withoutDirectionMarks(contentOf(caption)).replaceAll("\n", " ")]];
}

/** Captions timed by hand can reach into their neighbours once the speech has moved. The earlier one gives way. */
function separate(captions: readonly Caption[], frame: number): Caption[] {
  const sorted = captions.toSorted((a, b) => a.start - b.start);
  let earliest = 0;
  return sorted.map((caption, index) => {
    const start = Math.max(earliest, caption.start);
    const end = Math.min(caption.start + caption.duration, sorted[index + 1]?.start ?? Infinity);
    earliest = end > start ? end : start + frame;
    const times = { start, duration: earliest - start };
    const given = caption.note.caption;
    const asGiven = given.start === caption.start && given.duration === caption.duration;
    return { ...caption, ...times, note: { caption: asGiven ? { ...given, ...times } : given } };
  });
}
