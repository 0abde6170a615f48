import { createStore } from "zustand/vanilla";
import type { RunJob } from "@/lib/jobs/client";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import { toFailed } from "@/lib/results/failure";
import type { Done, Failed } from "@/lib/results/result";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import { ChangeQueue } from "./change-queue";
import type { ActionContext, ReadContext } from "./context";
import type { Classify } from "./detection";
import { keepProjectRecord } from "./project-record";
import { type Task, Tasks } from "./tasks";
import { type ProjectWords, Transcripts } from "./transcripts";
import type { Writer } from "./writing/writer";

export interface Services {
  runJob: RunJob;
  classify: Classify;
  openWriter(signal: AbortSignal): Promise<Writer | undefined>;
}

export interface ProjectState {
  project: ProjectContext;
  /** Null until it is read, and on a fork whose timeline we cannot read. */
  timeline: TimelineSnapshot | null;
  /** Changes many times a second while playing: select only what you need from it. */
  playback: { time: number; playing: boolean };
  /** Null until they are read. */
  words: ProjectWords | null;
  /** What the timeline says. */
  transcript: TimelineTranscript | null;
  /** The recordings that may yet turn out to be music. */
  undetected: readonly string[];
  /** Why the words could not be read. */
  failure: Failed | null;
}

/** One project in one tab: its words, its changes and its running work, until the signal ends it. */
export class ProjectSession {
  readonly state;
  readonly transcripts: Transcripts;
  readonly tasks = new Tasks();
  /** Resolves when the timeline and the words have first been read. */
  readonly ready: Promise<void>;
  private readonly queue: ChangeQueue;
  private reading: Promise<void> = Promise.resolve();
  private isReadingDue = false;

  constructor(
    readonly editor: Editor,
    project: ProjectContext,
    private readonly services: Services,
    readonly signal: AbortSignal,
  ) {
    this.state = createStore<ProjectState>(() => ({
      project,
      timeline: null,
      playback: { time: 0, playing: false },
      words: null,
      transcript: null,
      undetected: [],
      failure: null,
    }));
    this.queue = new ChangeQueue(editor);
    this.transcripts = new Transcripts(
      () => this.project,
      editor,
      services.classify,
      () => this.refresh(),
      signal,
    );
    keepProjectRecord(this.state, this.transcripts.detection, signal);

    editor.subscribe((event) => {
      if (event.type === "playback")
        return this.state.setState({ playback: { time: event.time, playing: event.playing } });
      this.state.setState(event.type === "context" ? { project: event.context } : { timeline: event.timeline });
      void this.refresh();
    }, signal);
    this.ready = this.catchUp(project);
  }

  /** Reads what the editor holds now, as after the tab has shown something else. */
  async catchUp(project: ProjectContext): Promise<void> {
    this.state.setState({ project });
    // A fork whose timeline we cannot read can still be transcribed, and the work that needs it gives the reason.
    const timeline = await this.editor.getTimeline().catch(() => undefined);
    if (timeline) this.state.setState({ timeline });
    await this.refresh();
  }

  get project(): ProjectContext {
    return this.state.getState().project;
  }

  /** Does what a button asks. It never rejects. Changes are made in the order of these calls. */
  run<Input, Data>(
    action: (input: Input, context: ActionContext) => Promise<Done<Data>>,
    input: Input,
    name = "",
  ): Promise<Done<Data> | Failed> {
    return this.tasks.run(crypto.randomUUID(), name, (task) => action(input, this.actionContext(task)));
  }

  readContext(task: Task): ReadContext {
    const { editor, project, transcripts, services } = this;
    return {
      ...task,
      project,
      transcripts,
      editor: {
        getContext: () => editor.getContext(),
        getTimeline: () => editor.getTimeline(),
        getAssetFile: (assetId) => editor.getAssetFile(assetId),
      },
      runJob: services.runJob,
      writer: () => services.openWriter(task.signal),
    };
  }

  actionContext(task: Task, changeId?: string): ActionContext {
    return { ...this.readContext(task), queue: this.queue, changeId };
  }

  /** Whether the project, or its corrections, hold the change with this id. */
  holdsChange(changeId: string): boolean {
    const { timeline, words } = this.state.getState();
    return Boolean(timeline?.applied.includes(changeId) || words?.edits.steps.has(changeId));
  }

  /** Resolves when the state shows all that has happened so far. What happens during a reading is read after it. */
  refresh(): Promise<void> {
    if (this.isReadingDue) return this.reading;
    this.isReadingDue = true;
    this.reading = this.reading
      .then(() => this.read())
      .catch((error) => this.state.setState({ failure: toFailed(error) }));
    return this.reading;
  }

  private async read(): Promise<void> {
    this.isReadingDue = false;
    if (this.signal.aborted) return;
    const { timeline } = this.state.getState();
    const words = await this.transcripts.words(timeline ?? undefined);
    const transcript = timeline && this.transcripts.ofTimeline(words, timeline);
    this.state.setState({ words, transcript, undetected: [...this.transcripts.detection.pending], failure: null });
  }
}
