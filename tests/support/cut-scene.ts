import { checkContent } from "@/lib/opencut/page/check";
import type { Element, RawTrack } from "@/lib/opencut/page/core";
import { Draft, type SceneContent } from "@/lib/opencut/page/draft";
import type { OpenProject } from "@/lib/opencut/page/open-project";
import { readTimeline } from "@/lib/opencut/page/read";
import type { RecordingChoices } from "@/lib/timeline/choices";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planCuts } from "@/lib/timeline/cuts/plan-cuts";
import { planRestore } from "@/lib/timeline/cuts/plan-restore";
import type { Plan } from "@/lib/timeline/plan";
import { projectTimeline, type TimelineTranscript } from "@/lib/timeline/projection";
import { type Clip, type TimelineSnapshot, type Track, toSeconds } from "@/lib/timeline/snapshot";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";

function toElement({ id, kind, name, start, duration, trimStart, trimEnd, ...clip }: Clip): Element {
  return {
    ...{ id, type: kind, name, startTime: start, duration, trimStart, trimEnd },
    mediaId: clip.assetId,
    retime: { rate: clip.rate },
    params: { muted: !clip.audible, volume: clip.gainDecibels, look: clip.style },
  };
}

const toRawTrack = ({ id, name, kind, clips }: Track): RawTrack => ({
  id,
  name,
  type: kind,
  elements: clips.map(toElement),
});

/** A scene in OpenCut's own form, which plans are applied to and read back from by the bridge's real code. */
export class CutScene {
  content: SceneContent;
  transcript!: TimelineTranscript;
  private readonly assetIds: Set<string>;

  constructor(
    private readonly first: TimelineSnapshot,
    public sources: SourceTranscripts = new Map(),
    private readonly choices: Partial<RecordingChoices> = {},
  ) {
    const [main, ...overlay] = first.tracks.map(toRawTrack) as [RawTrack, ...RawTrack[]];
    this.content = { tracks: { main, overlay, audio: [] }, bookmarks: first.bookmarks };
    this.assetIds = new Set(first.tracks.flatMap(({ clips }) => clips.flatMap(({ assetId }) => assetId ?? [])));
    this.read();
  }

  get timeline(): TimelineSnapshot {
    return this.transcript.timeline;
  }

  apply(plan: Plan): this {
    const draft = new Draft(this.content, "params", this.assetIds);
    Array.from(draft.apply(plan.operations));
    const content = draft.finish();
    checkContent(this.content, content);
    this.content = content;
    return this.read();
  }

  /** Each pair is a start and an end in seconds. */
  cut(...ranges: [number, number][]): this {
    return this.apply(
      planCuts(
        this.transcript,
        ranges.map(([start, end]) => ({ start, end })),
      ),
    );
  }

  restore(ids = listCuts(this.transcript).map(({ id }) => id)): this {
    return this.apply(planRestore(this.transcript, ids));
  }

  /** Adds a track by hand. */
  add(track: Track): this {
    for (const { assetId } of track.clips) if (assetId) this.assetIds.add(assetId);
    return this.edit(({ tracks }) => tracks.audio.push(toRawTrack(track)));
  }

  /** An edit by hand in OpenCut. */
  edit(change: (content: SceneContent) => void): this {
    this.content = structuredClone(this.content);
    change(this.content);
    return this.read();
  }

  /** Each clip of a track as its start, end and source start, in seconds. */
  clips(trackId = "main"): number[][] {
    const clips = this.timeline.tracks.find(({ id }) => id === trackId)?.clips ?? [];
    return clips.map(({ start, duration, trimStart }) => [start, start + duration, trimStart].map(toSeconds));
  }

  private read(): this {
    const timeline = readTimeline({
      core: { media: { getAssets: () => [...this.assetIds].map((id) => ({ id })) } },
      project: { metadata: { id: "project" }, settings: { fps: this.first.fps, canvasSize: this.first.canvas } },
      scene: { id: "scene", name: "Main scene", ...this.content },
    } as OpenProject);
    this.transcript = projectTimeline(timeline, this.sources, this.choices);
    return this;
  }
}
