import type { Editor, EditorEvent, HistoryStep, ProjectContext } from "@/lib/opencut/editor";
import { EditorError } from "@/lib/opencut/editor-error";
import type { SceneContent } from "@/lib/opencut/page/draft";
import type { Plan } from "@/lib/timeline/plan";
import type { TimelineSnapshot, Track } from "@/lib/timeline/snapshot";
import { CutScene } from "../cut-scene";
import { makeTimeline } from "../timeline";

type OnShown = (timeline: TimelineSnapshot) => void;

/** An editor with one scene and an undo history, whose plans go through the bridge's real code. */
export class MemoryEditor implements Editor {
  readonly plans: Plan[] = [];
  /** Runs before a plan is checked, and between a change and its save. Each may wait or throw. */
  beforeApply = async (): Promise<void> => {};
  beforeSave = async (): Promise<void> => {};
  timeline!: TimelineSnapshot;
  private readonly scene: CutScene;
  private readonly listeners = new Set<(event: EditorEvent) => void>();
  private history: { content: SceneContent; applied: string[] }[];
  private position = 0;

  constructor(
    public project: ProjectContext,
    tracks: Track[],
  ) {
    this.scene = new CutScene(makeTimeline(tracks));
    this.history = [{ content: this.scene.content, applied: [] }];
    this.show();
  }

  getContext = async () => this.project;
  getTimeline = async () => this.timeline;
  getAssetFile = async (assetId: string) => new File([], assetId);
  seek = async () => {};
  play = async () => {};
  pause = async () => {};
  mixDown = () => Promise.reject(new EditorError("unsupported", "This editor does not mix."));
  undo = (onShown?: OnShown) => this.step(-1, onShown);
  redo = (onShown?: OnShown) => this.step(1, onShown);

  async apply(plan: Plan, onShown?: OnShown): Promise<TimelineSnapshot> {
    await this.beforeApply();
    if (plan.revision !== this.timeline.revision) throw new EditorError("stale", "The timeline has changed.");
    this.plans.push(plan);
    const after = this.record((scene) => scene.apply(plan), plan.id);
    onShown?.(after);
    await this.beforeSave();
    return after;
  }

  subscribe(listener: (event: EditorEvent) => void, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener("abort", () => this.listeners.delete(listener));
  }

  setProject(change: Partial<ProjectContext>): void {
    this.project = { ...this.project, ...change };
    for (const listener of this.listeners) listener({ type: "context", context: this.project });
  }

  /** One undo step, such as an edit by hand. */
  record(change: (scene: CutScene) => void, id?: string): TimelineSnapshot {
    change(this.scene);
    const applied = [...this.timeline.applied, ...(id ? [id] : [])];
    this.history = [...this.history.slice(0, ++this.position), { content: this.scene.content, applied }];
    return this.show();
  }

  private async step(by: number, onShown?: OnShown): Promise<HistoryStep> {
    const from = this.position;
    this.position = Math.max(0, Math.min(this.history.length - 1, this.position + by));
    const timeline = this.show();
    onShown?.(timeline);
    return { isMade: this.position !== from };
  }

  private show(): TimelineSnapshot {
    const { content, applied } = this.history[this.position];
    this.scene.content = content;
    this.timeline = { ...this.scene.edit(() => {}).timeline, projectId: this.project.projectId, applied };
    for (const listener of this.listeners) listener({ type: "timeline", timeline: this.timeline });
    return this.timeline;
  }
}
