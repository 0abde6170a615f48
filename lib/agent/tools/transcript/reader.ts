import type { Transcriber } from "@/lib/jobs/transcriber";
import type { Asset } from "@/lib/opencut/editor";
import { type Project, sameProject } from "@/lib/storage/run";
import { NO_EDITS, type TranscriptEdits, transcriptEdits } from "@/lib/storage/transcript-edits";
import { projectAsset, projectTimeline, type TimelineTranscript, type Transcript } from "@/lib/timeline/projection";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { applyCorrections } from "@/lib/transcript/corrections";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";

const SOUNDLESS: SourceTranscript = { words: [], envelope: new Uint8Array(), covered: [], complete: true };

/** Keeps a value for each key until one of the inputs that it was made from is no longer the same. */
class Memo<Value> {
  private readonly kept = new Map<string, { inputs: unknown[]; value: Value }>();

  get(key: string, inputs: unknown[], make: () => Value): Value {
    const last = this.kept.get(key);
    if (last?.inputs.length === inputs.length && last.inputs.every((input, at) => input === inputs[at])) {
      return last.value;
    }
    const value = make();
    this.kept.set(key, { inputs, value });
    return value;
  }
}

/**
 * One project's transcripts, held in memory and in step with storage. The view and the tools share it, so an edit of
 * the timeline costs one projection and no reading.
 */
export class TranscriptReader {
  private readonly stored = new Map<string, Promise<SourceTranscript | undefined>>();
  private storedEdits: Promise<TranscriptEdits> | undefined;
  private readonly corrected = new Memo<SourceTranscript>();
  private readonly timelines = new Memo<TimelineTranscript>();
  private readonly assets = new Memo<Transcript>();
  private readonly events = new EventTarget();

  constructor(
    private readonly project: Project,
    private readonly transcriber: Transcriber,
  ) {
    const forever = new AbortController().signal;
    transcriber.subscribe((source) => {
      if (!source || sameProject(source, project)) this.reread(source?.assetId);
    }, forever);
    transcriptEdits.subscribe(project, () => this.rereadEdits(), forever);
  }

  /** Calls back when the words, the corrections or the choices for tracks may have changed. */
  subscribe(listener: () => void, signal: AbortSignal): void {
    this.events.addEventListener("change", listener, { signal });
  }

  /** For whoever has just stored words, since storage's own announcement may still be on its way. */
  reread(assetId?: string): void {
    if (assetId === undefined) this.stored.clear();
    else this.stored.delete(assetId);
    this.events.dispatchEvent(new Event("change"));
  }

  edits(): Promise<TranscriptEdits> {
    this.storedEdits ??= transcriptEdits.get(this.project).then(
      (edits) => edits ?? NO_EDITS,
      (error) => {
        this.storedEdits = undefined;
        throw error;
      },
    );
    return this.storedEdits;
  }

  /** `change` gives the fields to replace. */
  async edit(change: (edits: TranscriptEdits) => Partial<TranscriptEdits>): Promise<void> {
    await transcriptEdits.update(this.project, (edits = NO_EDITS) => ({ ...edits, ...change(edits) }));
    this.rereadEdits();
  }

  /** With corrections applied. Assets that have not been transcribed are left out. */
  async sources(assetIds: Iterable<string>): Promise<Map<string, SourceTranscript>> {
    const ids = [...new Set(assetIds)];
    const [edits, ...stored] = await Promise.all([this.edits(), ...ids.map((id) => this.read(id))]);
    const sources = new Map<string, SourceTranscript>();
    for (const [index, id] of ids.entries()) {
      const source = stored[index] ?? (edits.soundless.includes(id) ? SOUNDLESS : undefined);
      if (!source) continue;
      const corrections = edits.done.flatMap((step) => step.corrections.filter(({ assetId }) => assetId === id));
      const correct = () => ({ ...source, words: applyCorrections(source.words, corrections) });
      sources.set(id, this.corrected.get(id, [source, JSON.stringify(corrections)], correct));
    }
    return sources;
  }

  async timeline(timeline: TimelineSnapshot): Promise<TimelineTranscript> {
    const sources = await this.sources(timeline.tracks.flatMap(({ clips }) => clips.flatMap((c) => c.assetId ?? [])));
    const { tracks } = await this.edits();
    const { tracks: _, bookmarks: __, ...identity } = timeline;
    const inputs = [JSON.stringify([identity, tracks]), ...sources.values()];
    return this.timelines.get("", inputs, () => projectTimeline(timeline, sources, { trackChoices: tracks }));
  }

  async asset({ id, duration = 0 }: Asset): Promise<Transcript> {
    const sources = await this.sources([id]);
    return this.assets.get(id, [sources.get(id), duration], () => projectAsset(id, duration, sources));
  }

  private read(assetId: string): Promise<SourceTranscript | undefined> {
    let reading = this.stored.get(assetId);
    if (!reading) {
      reading = this.transcriber.read({ ...this.project, assetId });
      this.stored.set(assetId, reading);
      reading.catch(() => this.stored.delete(assetId));
    }
    return reading;
  }

  private rereadEdits(): void {
    this.storedEdits = undefined;
    this.events.dispatchEvent(new Event("change"));
  }
}

const readers = new WeakMap<Transcriber, Map<string, TranscriptReader>>();

export function readerOf({ project, transcriber }: { project: Project; transcriber: Transcriber }): TranscriptReader {
  const { origin, projectId } = project;
  const key = JSON.stringify([origin, projectId]);
  const known = readers.get(transcriber) ?? new Map<string, TranscriptReader>();
  const reader = known.get(key) ?? new TranscriptReader({ origin, projectId }, transcriber);
  readers.set(transcriber, known.set(key, reader));
  return reader;
}
