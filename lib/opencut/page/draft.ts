import type { Operation, Piece } from "@/lib/timeline/plan";
import { EditorError } from "../editor-error";
import { makeAssetClip } from "./asset-clip";
import type { Element, MediaAsset, RawBookmark, RawTrack, Scene, ShelvedElement, Tracks } from "./core";
import { wholeTimes } from "./read";
import type { Shape } from "./shapes";
import { cutPiece } from "./slice";
import { makeTextClip } from "./text-clip";

export type SceneContent = Pick<Scene, "tracks" | "bookmarks">;

/** A track whose clips are found by id, so that thousands of operations stay linear. */
interface TrackDraft {
  track: RawTrack;
  /** Present once the track's clips have been touched. */
  clips?: Map<string, Element>;
}

/** A working copy of a scene. The editor's own objects are never changed, and untouched ones are reused. */
export class Draft {
  private readonly overlay: TrackDraft[];
  private readonly main: TrackDraft;
  private readonly audio: TrackDraft[];
  private readonly trackOfClip = new Map<string, TrackDraft>();
  private readonly shelf: Map<string, ShelvedElement>;
  private bookmarks: RawBookmark[];

  constructor(
    private readonly scene: SceneContent,
    private readonly shape: Shape,
    private readonly assets: ReadonlyMap<string, MediaAsset>,
  ) {
    const { overlay, main, audio } = scene.tracks;
    this.overlay = overlay.map((track) => ({ track }));
    this.main = { track: main };
    this.audio = audio.map((track) => ({ track }));
    this.shelf = new Map(Object.entries(main.scribeShelf ?? {}));
    this.bookmarks = scene.bookmarks;
    for (const draft of this.tracks()) for (const { id } of draft.track.elements) this.trackOfClip.set(id, draft);
  }

  /** Does the work as it is iterated, a clip at a step, so that the caller can spread it over several tasks. */
  *apply(operations: Operation[]): Generator<void> {
    for (const operation of operations) {
      if (operation.type === "slice") yield* this.slice(operation.clipId, operation.pieces);
      else if (operation.type === "unshelve") yield* this.unshelve(operation.key, operation.pieces);
      else if (operation.type === "setTextTrack") yield* this.setTextTrack(operation);
      else if (operation.type === "addAsset") this.addAsset(operation.assetId, operation.start);
      else if (operation.type === "setBookmarks") this.setBookmarks(operation.bookmarks);
      else {
        const draft = this.findTrack(operation.trackId);
        if (!draft) throw new Error("a track that it changes is not on the timeline");
        draft.track = { ...draft.track, scribe: operation.note };
      }
    }
  }

  finish(): SceneContent {
    const build = ({ track, clips }: TrackDraft): RawTrack =>
      clips ? { ...track, elements: [...clips.values()].sort((a, b) => a.startTime - b.startTime) } : track;
    // OpenCut drops empty tracks after every command.
    const buildAll = (drafts: TrackDraft[]) => drafts.map(build).filter((track) => track.elements.length > 0);
    const { scribeShelf: _, ...main } = build(this.main);
    const tracks: Tracks = {
      ...this.scene.tracks,
      overlay: buildAll(this.overlay),
      main: this.shelf.size > 0 ? { ...main, scribeShelf: Object.fromEntries(this.shelf) } : main,
      audio: buildAll(this.audio),
    };
    return { tracks, bookmarks: this.bookmarks };
  }

  private tracks(): TrackDraft[] {
    return [...this.overlay, this.main, ...this.audio];
  }

  private findTrack(id: string): TrackDraft | undefined {
    return this.tracks().find(({ track }) => track.id === id);
  }

  private clipsOf(draft: TrackDraft): Map<string, Element> {
    draft.clips ??= new Map(draft.track.elements.map((element) => [element.id, element]));
    return draft.clips;
  }

  private *slice(clipId: string, pieces: Piece[]): Generator<void> {
    const draft = this.trackOfClip.get(clipId);
    const element = draft && this.clipsOf(draft).get(clipId);
    if (!draft || !element) throw new Error("a clip that it changes is not on the timeline");
    this.clipsOf(draft).delete(clipId);
    yield* this.place(draft, element, pieces);
  }

  private *unshelve(key: string, pieces: Piece[]): Generator<void> {
    const shelved = this.shelf.get(key);
    this.shelf.delete(key);
    if (pieces.length === 0) return;
    if (!shelved) throw new Error("a piece that it restores is no longer kept");
    const { element, home } = shelved;
    if (element.mediaId !== undefined && !this.assets.has(element.mediaId)) {
      throw new EditorError("missing-file", `"${element.name}" is no longer among the project's files`);
    }
    let draft = home ? this.findTrack(home.track.id) : this.main;
    if (home && !draft) {
      draft = { track: home.track };
      this[home.group].splice(home.index, 0, draft);
    }
    yield* this.place(draft ?? this.main, element, pieces);
  }

  private *place(draft: TrackDraft, element: Element, pieces: Piece[]): Generator<void> {
    const clips = this.clipsOf(draft);
    const heir = pieces.find((piece) => piece.shelf === undefined);
    for (const piece of pieces) {
      const made = cutPiece(
        element,
        piece,
        piece === heir ? element.id : crypto.randomUUID(),
        (key) => this.shelf.get(key)?.element,
      );
      if (piece.shelf === undefined) clips.set(made.id, made);
      else this.shelve(piece.shelf, made, draft);
      yield;
    }
  }

  private shelve(key: string, { buffer: _, ...element }: Element, draft: TrackDraft): void {
    if (this.shelf.has(key)) throw new Error("it keeps two pieces under one key");
    const group = this.overlay.includes(draft) ? "overlay" : "audio";
    const track = { ...draft.track, elements: [] };
    const index = this[group].indexOf(draft);
    this.shelf.set(key, draft === this.main ? { element } : { element, home: { group, index, track } });
  }

  private addAsset(assetId: string, start = 0): void {
    const asset = this.assets.get(assetId);
    if (!asset) throw new EditorError("missing-file", "the file is no longer in the project");
    if (asset.type === "audio") {
      // A track that is there already may be muted, or carry a speaker's name.
      const elements = [makeAssetClip(asset, start, this.shape)];
      this.audio.push({
        track: { id: crypto.randomUUID(), name: "Audio track", type: "audio", elements, muted: false },
      });
      return;
    }
    const clips = this.clipsOf(this.main);
    const times = Array.from(clips.values(), (element) => wholeTimes(element));
    const end = times.reduce((latest, { startTime, duration }) => Math.max(latest, startTime + duration), 0);
    const clip = makeAssetClip(asset, end, this.shape);
    clips.set(clip.id, clip);
  }

  private *setTextTrack({ trackId, name, clips, note }: Extract<Operation, { type: "setTextTrack" }>): Generator<void> {
    let draft = this.findTrack(trackId);
    if (!draft) {
      draft = { track: { id: trackId, type: "text", name, hidden: false, elements: [] } };
      this.overlay.unshift(draft);
    }
    if (draft.track.type !== "text") throw new Error(`"${draft.track.name}" is not a text track`);
    const before = this.clipsOf(draft);
    draft.track = { ...draft.track, name, ...(note && { scribe: note }) };
    draft.clips = new Map();
    for (const clip of clips) {
      const existing = before.get(clip.id ?? "");
      if (clip.id !== undefined && !existing) throw new Error("a text clip that it changes is not on its track");
      before.delete(clip.id ?? "");
      const element = makeTextClip(clip, this.shape, existing);
      draft.clips.set(element.id, element);
      yield;
    }
  }

  private setBookmarks(bookmarks: Extract<Operation, { type: "setBookmarks" }>["bookmarks"]): void {
    this.bookmarks = bookmarks.map(({ from, time, duration, note }) => {
      const {
        duration: _duration,
        note: _note,
        ...rest
      }: Partial<RawBookmark> = this.scene.bookmarks[from ?? -1] ?? {};
      return { ...rest, time, ...(duration !== undefined && { duration }), ...(note !== undefined && { note }) };
    });
  }
}
