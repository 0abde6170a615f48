import { z } from "zod";
import type { Operation } from "@/lib/timeline/plan";
import type { Clip, TextLook, TimelineSnapshot, Track } from "@/lib/timeline/snapshot";
import { anchorSchema, keyOf } from "./anchor";
import { styleSchema } from "./style";

export const NOTE_FORMAT = 1;

const lookSchema: z.ZodType<TextLook> = z.object({
  fontFamily: z.string(),
  fontSize: z.number(),
  bold: z.boolean(),
  color: z.string(),
  x: z.number(),
  y: z.number(),
  box: z.object({ color: z.string(), paddingX: z.number(), paddingY: z.number(), cornerRadius: z.number() }).nullable(),
});

/** What a caption was given. Whatever differs from this on the timeline is the user's own change. */
const captionNoteSchema = z.object({
  anchor: anchorSchema,
  /** As the transcript had them. */
  words: z.array(z.string()),
  content: z.string(),
  look: lookSchema,
  /** In ticks. */
  start: z.number(),
  duration: z.number(),
  /** Where the content holds the user's earlier wording: that wording, without the style's capitals. */
  wording: z.string().optional(),
  /** On a translated track: each spoken text of the caption, and its translation. */
  translations: z.array(z.tuple([z.string(), z.string()])).optional(),
});

/** A clip of a caption that the user changed, kept off the timeline while its speech is muted or trimmed away. */
const parkedSchema = z.object({
  start: z.number(),
  duration: z.number(),
  text: z.object({ content: z.string(), look: lookSchema }),
  note: z.object({ caption: captionNoteSchema }),
});

const trackNoteSchema = z.object({
  format: z.literal(NOTE_FORMAT),
  /** Set on a translation. */
  language: z.string().optional(),
  /** Set when that is the speech model's, and not a language model's. */
  fromSpeech: z.literal(true).optional(),
  style: styleSchema,
  canvas: z.object({ width: z.number(), height: z.number() }),
  /** Of every caption given, so that one which is missing is known to have been deleted. */
  anchors: z.array(anchorSchema),
  parked: z.array(parkedSchema).optional(),
});

export type CaptionNote = z.infer<typeof captionNoteSchema>;
export type Parked = z.infer<typeof parkedSchema>;
export type TrackNote = z.infer<typeof trackNoteSchema>;

export interface CaptionTrack {
  track: Track;
  note: TrackNote;
}

export function readCaptionNote(clip: Pick<Clip, "note">): CaptionNote | undefined {
  return captionNoteSchema.safeParse(clip.note?.caption).data;
}

/** The tracks that hold our captions: at most one in the spoken language, and one for each translation. */
export function findCaptionTracks(timeline: TimelineSnapshot): CaptionTrack[] {
  return timeline.tracks.flatMap((track) => {
    const note = track.kind === "text" && trackNoteSchema.safeParse(track.note?.captions).data;
    return note ? [{ track, note }] : [];
  });
}

/** Such captions can be neither updated nor added beside without making a second copy. */
export function hasUnreadableCaptions(timeline: TimelineSnapshot): boolean {
  return timeline.tracks.some(({ note }) => note?.captions && !trackNoteSchema.safeParse(note.captions).success);
}

/**
 * What to add to operations that delete clips, so that captions among those do not count as deleted by hand, and
 * come back when their words do.
 */
export function forgetCaptions(timeline: TimelineSnapshot, operations: readonly Operation[]): Operation[] {
  const deleted = new Set(
    operations.flatMap((operation) =>
      operation.type === "slice" && operation.pieces.every((piece) => piece.shelf) ? [operation.clipId] : [],
    ),
  );
  return findCaptionTracks(timeline).flatMap(({ track, note }): Operation[] => {
    const notes = track.clips.flatMap((clip) => (deleted.has(clip.id) && readCaptionNote(clip)) || []);
    if (notes.length === 0) return [];
    const gone = new Set(notes.map(({ anchor }) => keyOf(anchor)));
    const captions = { ...note, anchors: note.anchors.filter((anchor) => !gone.has(keyOf(anchor))) };
    return [{ type: "setTrackNote", trackId: track.id, note: { ...track.note, captions } }];
  });
}
