import type { Asset, Editor, ProjectContext } from "@/lib/opencut/editor";
import { changes } from "@/lib/storage/changes";
import { correctionsInForce, EDIT_KINDS, type Edits, readEdits, speakerChoices } from "@/lib/storage/edits";
import { sameProject, sourceOf } from "@/lib/storage/project-key";
import { VOICES } from "@/lib/storage/record-kinds";
import { type RecordWrite, writeRecords } from "@/lib/storage/records";
import { type RecordingTranscript, readTranscripts, type StoredTranscripts } from "@/lib/storage/transcripts";
import { readVoices } from "@/lib/storage/voices";
import { NO_CHOICES, type RecordingChoices } from "@/lib/timeline/choices";
import { projectAsset, projectTimeline, type TimelineTranscript, type Transcript } from "@/lib/timeline/projection";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { castAlone } from "@/lib/timeline/speakers";
import { labelsOf } from "@/lib/timeline/voice-stretches";
import { applyCorrections } from "@/lib/transcript/corrections";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { SourceTranscript } from "@/lib/transcript/source-transcript";
import type { FoundVoices } from "@/lib/transcript/voices";
import { type Classify, Detection } from "./detection";
import { Memo } from "./memo";

/** All of a project's words at one moment, with the user's corrections applied. Both maps are by asset id. */
export interface ProjectWords {
  spoken: ReadonlyMap<string, RecordingTranscript>;
  /** The speech model's translations into English. */
  translations: ReadonlyMap<string, RecordingTranscript>;
  edits: Edits;
  /** Who the machine heard speak, by asset id. */
  voices: ReadonlyMap<string, FoundVoices>;
}

/** Which words to read: a file's or else the timeline's, as spoken or as translated. */
export interface Scope {
  asset?: Asset;
  translation?: boolean;
}

export const sourcesOf = (words: ProjectWords, translation?: boolean) =>
  translation ? words.translations : words.spoken;

const SOUNDLESS: SourceTranscript = { words: [], envelope: new Uint8Array(), covered: [], complete: true };

const heardIn = ({ tracks }: TimelineSnapshot) =>
  new Set(tracks.flatMap(({ clips }) => clips.flatMap(({ assetId, audible }) => (audible && assetId) || [])));

/**
 * The one owner of a project's words, held in memory and in step with storage. The views, the actions and the tools
 * share it, so an edit of the timeline costs one projection and no reading. Nothing here starts a transcription.
 */
export class Transcripts {
  readonly detection: Detection;
  /** The transcriptions under way that the user asked for by name, and that will replace words. */
  readonly replacing = new Set<Promise<unknown>>();
  private readonly stored = new Map<string, Promise<StoredTranscripts>>();
  private storedEdits: Promise<Edits> | undefined;
  private storedVoices: Promise<ProjectWords["voices"]> | undefined;
  private lastTimeline: TimelineSnapshot | undefined;
  private readonly choices = new Memo<Omit<RecordingChoices, "detected" | "found">>();
  private readonly corrected = new Memo<RecordingTranscript>();
  private readonly everything = new Memo<ProjectWords>();
  private readonly timelines = new Memo<TimelineTranscript>();
  private readonly assets = new Memo<Transcript>();

  constructor(
    private readonly project: () => ProjectContext,
    private readonly editor: Pick<Editor, "getTimeline" | "getAssetFile">,
    classify: Classify,
    /** Called when the words, the user's edits or what a recording is may have changed. */
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    this.detection = new Detection(project(), editor, classify, onChange, signal);
    changes.listen((change) => {
      if (change.type === "transcript" && sameProject(change.source, project())) this.reread(change.source.assetId);
      if (change.type === "everything") this.stored.clear();
      const touches = (kinds: string[]) =>
        change.type === "everything" ||
        (change.type === "records" &&
          sameProject(change.project, project()) &&
          change.keys.some(({ kind }) => kinds.includes(kind)));
      if (touches([VOICES.name])) this.rereadVoices();
      if (touches(EDIT_KINDS)) this.rereadEdits();
    }, signal);
  }

  /** For whoever has just stored words, since storage's own announcement may still be on its way. */
  reread(assetId: string): void {
    this.stored.delete(assetId);
    this.onChange();
  }

  rereadVoices(): void {
    this.storedVoices = undefined;
    this.onChange();
  }

  async edit(writes: readonly RecordWrite[]): Promise<void> {
    await writeRecords(this.project(), writes);
    this.rereadEdits();
  }

  async words(timeline?: TimelineSnapshot): Promise<ProjectWords> {
    const media = this.project().assets.flatMap(({ id, type }) => (type === "image" ? [] : id));
    const ids = [...new Set([...media, ...(timeline ? heardIn(timeline) : [])])];
    const [edits, voices, ...stored] = await Promise.all([
      this.readEdits(),
      this.readVoices(),
      ...ids.map((id) => this.readStored(id)),
    ]);
    return this.everything.get("", [edits, voices, ...stored], () => {
      const inForce = correctionsInForce(edits);
      const correctAll = (kind: keyof StoredTranscripts) =>
        ids.flatMap((id, index) => {
          const source = stored[index]?.[kind];
          if (!source) return [];
          const own = inForce.filter(
            ({ assetId, translation }) => assetId === id && !translation === (kind === "spoken"),
          );
          const correct = () => ({ ...source, words: applyCorrections(source.words, own) });
          return [[id, this.corrected.get(`${kind} ${id}`, [source, JSON.stringify(own)], correct)] as const];
        });
      return { spoken: new Map(correctAll("spoken")), translations: new Map(correctAll("translation")), edits, voices };
    });
  }

  /** What a file says so far, or else the timeline. */
  async read({ asset, translation }: Scope = {}): Promise<Transcript> {
    return asset ? this.ofAsset(await this.words(), asset, translation) : this.timeline({ translation });
  }

  /** What the timeline says as it is now, once it is known which of its recordings are music. */
  async timeline({ translation }: Pick<Scope, "translation"> = {}): Promise<TimelineTranscript> {
    for (;;) {
      const timeline = await this.editor.getTimeline();
      const detecting = this.detection.detect(heardIn(timeline));
      const mustWait = this.detection.pending.size > 0;
      await detecting;
      const words = await this.words(timeline);
      // The user may have gone on editing meanwhile.
      if (!mustWait || (await this.editor.getTimeline()).revision === timeline.revision) {
        return this.ofTimeline(words, timeline, translation);
      }
    }
  }

  /** Does not wait: a recording that has not been looked at yet counts as speech. */
  ofTimeline(words: ProjectWords, timeline: TimelineSnapshot, translation = false): TimelineTranscript {
    const { tracks: _, bookmarks: __, ...identity } = timeline;
    const { found } = this.detection;
    this.lastTimeline = timeline;
    return this.timelines.get(String(translation), [JSON.stringify(identity), words, found], () => {
      void this.detection.detect(heardIn(timeline));
      const sources = new Map<string, SourceTranscript>(sourcesOf(words, translation));
      const detected = new Map<string, RecordingKind>();
      for (const [assetId, kind] of found) {
        detected.set(assetId, kind === "soundless" ? "effect" : kind);
        if (kind === "soundless") sources.set(assetId, SOUNDLESS);
      }
      return projectTimeline(timeline, sources, { detected, ...this.choicesIn(words) });
    });
  }

  ofAsset(words: ProjectWords, { id, duration = 0 }: Asset, translation = false): Transcript {
    const source = sourcesOf(words, translation).get(id);
    const sources = new Map(source ? [[id, source]] : []);
    const choices = { ...NO_CHOICES, ...this.choicesIn(words) };
    // People have the numbers that they have on the timeline.
    const onTimeline = this.lastTimeline && this.ofTimeline(words, this.lastTimeline).cast.get(id);
    const { voices } = onTimeline ?? castAlone(id, sources, choices);
    const labels = labelsOf(id, source, choices);
    const names = JSON.stringify(voices.map(({ name }) => name));
    return this.assets.get(`${translation} ${id}`, [source, duration, labels, names], () =>
      projectAsset(id, duration, sources, { labels, voices }),
    );
  }

  private choicesIn({ edits, voices }: ProjectWords): Omit<RecordingChoices, "detected"> {
    const chosen = this.choices.get("", [edits], () => ({
      chosen: new Map([...edits.recordings].map(([assetId, { kind }]) => [assetId, kind])),
      trackChoices: Object.fromEntries(edits.tracks),
      ...speakerChoices(edits),
    }));
    return { ...chosen, found: voices };
  }

  private readVoices(): Promise<ProjectWords["voices"]> {
    this.storedVoices ??= readVoices(this.project()).catch((error) => {
      this.storedVoices = undefined;
      throw error;
    });
    return this.storedVoices;
  }

  private readStored(assetId: string): Promise<StoredTranscripts> {
    let reading = this.stored.get(assetId);
    if (!reading) {
      reading = readTranscripts(sourceOf(this.project(), assetId));
      this.stored.set(assetId, reading);
      reading.catch(() => this.stored.delete(assetId));
    }
    return reading;
  }

  private readEdits(): Promise<Edits> {
    this.storedEdits ??= readEdits(this.project()).catch((error) => {
      this.storedEdits = undefined;
      throw error;
    });
    return this.storedEdits;
  }

  private rereadEdits(): void {
    this.storedEdits = undefined;
    this.onChange();
  }
}
