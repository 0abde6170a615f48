import { frameTicks } from "@/lib/timeline/cuts/frames";
import type { Operation, Plan, TextClip } from "@/lib/timeline/plan";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { Track } from "@/lib/timeline/snapshot";
import { keyOf } from "./anchor";
import { composeCaptions } from "./compose";
import { contentOf, type ExistingTrack, isHandMade, park, readExisting, sameLook, type TextPiece } from "./existing";
import { layOut } from "./layout";
import type { Measurer } from "./measure";
import { type CaptionTrack, findCaptionTracks, NOTE_FORMAT, type TrackNote } from "./notes";
import { type CaptionStyle, sameStyle } from "./style";
import { clearanceFrom, findSubtitles } from "./subtitle-clips";
import type { Translations } from "./translation";

export interface CaptionRequest {
  style: CaptionStyle;
  measurer: Measurer;
  /** Builds every caption afresh, without the user's changes to it. */
  reset?: boolean;
  /** Plans that language's own track. Without `texts`, the words are the speech model's translation already. */
  translation?: { language: string; name: string; texts?: Translations };
}

export interface CaptionPlan {
  /** Absent when the captions on the timeline are already right. */
  plan?: Plan;
  /** Whether the timeline has such captions already. */
  existing: boolean;
  captions: TextClip[];
  /** How many captions keep a text or a look of the user's own, and how many stay deleted. */
  handMade: number;
  deleted: number;
  /** Spoken texts to translate before the plan is of use. */
  untranslated: string[];
}

/** From one language's captions to the next, in heights of a caption. */
const STACK_SPACING = 1.08;

/** Adds captions, or brings those on the timeline up to date in place. */
export function planCaptions(
  transcript: Pick<TimelineTranscript, "timeline" | "words">,
  request: CaptionRequest,
): CaptionPlan {
  const { timeline, words } = transcript;
  const { canvas } = timeline;
  const { measurer, translation } = request;
  const tracks = findCaptionTracks(timeline);
  const current = tracks.find(({ note }) => note.language === translation?.language);
  const style = translation ? translatable(request.style) : request.style;
  const beneath = translation ? stackedUnder(current, tracks) : [];
  const clearance = beneath.reduce(
    (sum, { note }) => sum + layOut(note.style, canvas, measurer).height * STACK_SPACING,
    clearanceFrom(findSubtitles(timeline), layOut(style, canvas, measurer), style.position, canvas),
  );
  const layout = layOut(style, canvas, measurer, clearance);

  const found: ExistingTrack = current ? readExisting(current, words) : { captions: [], deleted: [], others: [] };
  // Someone who deleted every caption and asks again wants them back.
  const pieces = found.captions
    .flatMap(({ pieces }) => pieces.filter(({ id }) => id))
    .sort((a, b) => a.start - b.start);
  const existing = request.reset || pieces.length === 0 ? { ...found, captions: [], deleted: [] } : found;
  const before = current?.note ?? { style, canvas };
  const regrouped = style.preset !== before.style.preset || style.words !== before.style.words;
  const resized =
    !sameStyle({ ...style, color: before.style.color, position: before.style.position }, before.style) ||
    canvas.width !== before.canvas.width ||
    canvas.height !== before.canvas.height;
  const { captions, deleted, untranslated } = composeCaptions(transcript, {
    style,
    layout,
    existing,
    givenStyle: before.style,
    canKeep: (caption) => !regrouped && (!resized || layout.fits(contentOf(caption))),
    translation: translation?.texts && { language: translation.language, texts: translation.texts },
  });

  const anchors = new Map(captions.map(({ note }) => [keyOf(note.caption.anchor), note.caption.anchor]));
  const note: TrackNote = {
    format: NOTE_FORMAT,
    ...(translation && { language: translation.language }),
    ...(translation && !translation.texts && { fromSpeech: true }),
    style,
    canvas,
    anchors: [...anchors.values(), ...deleted],
    parked: park(existing.captions),
  };
  const name = translation ? `Captions (${translation.name})` : "Captions";
  const operations = writeTrack(current?.track, { name, note, captions }, found.others);

  const frame = frameTicks(timeline);
  const unchanged =
    sameStyle(style, before.style) &&
    note.fromSpeech === current?.note.fromSpeech &&
    pieces.length === captions.length &&
    captions.every((caption, index) => looksAlike(caption, pieces[index] as TextPiece, frame));
  const { projectId, sceneId, revision } = timeline;
  return {
    ...(!unchanged && { plan: { projectId, sceneId, revision, operations } }),
    existing: current !== undefined,
    captions,
    handMade: existing.captions.filter((caption) => caption.words.length > 0 && isHandMade(caption)).length,
    deleted: deleted.length,
    untranslated,
  };
}

function writeTrack(
  current: Track | undefined,
  { name, note, captions }: { name: string; note: TrackNote; captions: TextClip[] },
  foreign: readonly TextPiece[],
): Operation[] {
  const track = {
    trackId: current?.id ?? crypto.randomUUID(),
    name: current?.name ?? name,
  };
  const others = foreign.map(({ id, start, duration, text, note }) => {
    const { caption: _, ...rest } = note ?? {};
    return { id, start, duration, ...text, ...(note && { note: rest }) };
  });
  const { captions: _, ...restOfNote } = current?.note ?? {};
  // OpenCut drops new text onto any text track with room. Where that now is in our way, the track becomes the user's.
  return others.some((other) => captions.some((caption) => overlap(caption, other)))
    ? [
        { type: "setTextTrack", ...track, name: "Text", clips: others, note: restOfNote },
        {
          type: "setTextTrack",
          ...track,
          trackId: crypto.randomUUID(),
          clips: captions.map(({ id: _, ...caption }) => caption),
          note: { captions: note },
        },
      ]
    : [
        {
          type: "setTextTrack",
          ...track,
          clips: [...captions, ...others].sort((a, b) => a.start - b.start),
          note: { ...restOfNote, captions: note },
        },
      ];
}

/** Languages are stacked in the order in which they were added, which is from the lowest track up. */
function stackedUnder(current: CaptionTrack | undefined, tracks: readonly CaptionTrack[]): CaptionTrack[] {
  const place = current ? tracks.indexOf(current) : -1;
  return tracks.filter(({ note }, index) => !note.language || index > place);
}

/** Word order differs between languages, so a translation needs whole phrases. */
function translatable(style: CaptionStyle): CaptionStyle {
  return { ...style, preset: style.preset === "word" ? "shorts" : style.preset, words: 0 };
}

const overlap = (a: TextClip, b: TextClip) => a.start < b.start + b.duration && b.start < a.start + a.duration;

/** A frame either way comes of rounding, and is no reason to call captions out of date. */
function looksAlike(caption: TextClip, { start, duration, text }: TextPiece, frame: number): boolean {
  const edges = [caption.start - start, caption.start + caption.duration - start - duration];
  return (
    caption.content === text.content &&
    edges.every((edge) => Math.abs(edge) < frame * 1.5) &&
    sameLook(caption.look, text.look)
  );
}
