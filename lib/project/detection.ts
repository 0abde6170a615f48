import type { classifyRecording } from "@/lib/audio/classify";
import type { Editor } from "@/lib/opencut/editor";
import { toFailed } from "@/lib/results/failure";
import type { ProjectKey } from "@/lib/storage/project-key";
import { PROJECT } from "@/lib/storage/record-kinds";
import { readRecord } from "@/lib/storage/records";

export type Classify = typeof classifyRecording;
export type Detected = Awaited<ReturnType<Classify>>;

/** Finds out what each of a project's recordings is, once, one after another. */
export class Detection {
  /** A file that cannot be read has no entry. It counts as speech, so that transcribing it tells the cause. */
  found: ReadonlyMap<string, Detected> = new Map();
  /** Asked for, and not answered yet. */
  readonly pending = new Set<string>();
  private readonly asked = new Map<string, Promise<void>>();
  private last: Promise<void>;

  constructor(
    project: ProjectKey,
    private readonly editor: Pick<Editor, "getAssetFile">,
    private readonly classify: Classify,
    private readonly onChange: () => void,
    private readonly signal: AbortSignal,
  ) {
    this.last = readRecord(project, PROJECT, "").then(
      (seen) => {
        this.found = new Map(Object.entries(seen?.detected ?? {}));
      },
      () => {},
    );
  }

  /** Resolves once these recordings have been looked at. */
  async detect(assetIds: Iterable<string>): Promise<void> {
    await Promise.all([...assetIds].map((assetId) => this.asked.get(assetId) ?? this.enqueue(assetId)));
  }

  set(assetId: string, detected: Detected): void {
    this.found = new Map(this.found).set(assetId, detected);
  }

  private enqueue(assetId: string): Promise<void> {
    this.pending.add(assetId);
    this.last = this.last.then(async () => {
      try {
        if (this.found.has(assetId)) return;
        this.set(assetId, await this.classify(await this.editor.getAssetFile(assetId), this.signal));
      } catch (error) {
        if (toFailed(error).code !== "bad-media") this.asked.delete(assetId);
      } finally {
        this.pending.delete(assetId);
        if (this.asked.has(assetId)) this.onChange();
      }
    });
    this.asked.set(assetId, this.last);
    return this.last;
  }
}
