import { createStore } from "zustand/vanilla";
import { cleanUp as cleanUpTool } from "@/lib/agent/tools/cuts/clean-up";
import { cutTicked } from "@/lib/project/actions/cuts";
import type { ProjectSession } from "@/lib/project/session";
import { TICKS } from "@/lib/storage/record-kinds";
import { findMarks, isTickFor, type Mark, type MarkKind, secondsSaved, tickOf } from "@/lib/timeline/cuts/find-marks";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { type Token, tokenKey } from "@/lib/timeline/tokens";
import type { OpenProject } from "./open-project";
import { runAction } from "./run";
import { sceneList } from "./scene-list";
import { showTab } from "./view";

/** The marks on a token, the outermost first. */
export type MarksAt = (token: Token) => readonly Mark[];

export interface CleanUpState {
  isOpen: boolean;
  /** The shortest pause that is marked, in seconds. */
  longerThan: number;
  /** The kinds that the user has switched off. */
  skipped: readonly MarkKind[];
  /** Of every kind, as the finders ticked them, and the transcript in which they were found. */
  found: { marks: readonly Mark[]; transcript: TimelineTranscript } | null;
  /** Whether they are being found again after an edit. They stay in the text meanwhile, but cannot be applied. */
  isStale: boolean;
  /** Those of the kinds that are on, with the user's ticks. */
  marks: readonly Mark[];
  marksAt: MarksAt;
  /** In seconds. */
  saved: number;
}

const NO_MARKS: readonly Mark[] = [];
const CLOSED = { isOpen: false, found: null, isStale: false, marks: NO_MARKS, marksAt: () => NO_MARKS, saved: 0 };

/** Finding takes a while on hours of speech, so the text follows an edit first, and a run of edits costs one search. */
const FIND_AGAIN_MILLISECONDS = 250;

/** Clean up's marks in the text, from when they are asked for until they are applied. */
export class CleanUp {
  readonly state = createStore<CleanUpState>(() => ({ ...CLOSED, longerThan: 1, skipped: [] }));
  private readonly ticks;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly session: ProjectSession) {
    this.ticks = sceneList(session, TICKS);
    this.ticks.state.subscribe(() => this.show({}));
    const stop = session.state.subscribe(({ transcript }, before) => {
      if (transcript === before.transcript || !this.state.getState().isOpen) return;
      if (transcript?.timeline.sceneId !== before.transcript?.timeline.sceneId) return this.close();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.open(), FIND_AGAIN_MILLISECONDS);
      const { marksAt, isStale } = this.state.getState();
      // A new function, so that the rows look their new tokens up.
      if (!isStale) this.state.setState({ isStale: true, marksAt: (token) => marksAt(token) });
    });
    session.signal.addEventListener("abort", () => {
      stop();
      this.close();
    });
  }

  open(longerThan = this.state.getState().longerThan): void {
    clearTimeout(this.timer);
    const { transcript } = this.session.state.getState();
    if (!transcript) return;
    const found = { marks: findMarks(transcript, longerThan), transcript };
    this.show({ isOpen: true, isStale: false, longerThan, found });
  }

  close(): void {
    clearTimeout(this.timer);
    this.state.setState(CLOSED);
  }

  switchKind(kind: MarkKind, isOn: boolean): void {
    const others = this.state.getState().skipped.filter((other) => other !== kind);
    this.show({ skipped: isOn ? others : [...others, kind] });
  }

  /** The choice is stored, so it also holds the next time that this is marked. */
  tick(mark: Mark, ticked: boolean): Promise<void> {
    return this.ticks.change((ticks) => [...ticks.filter((tick) => !isTickFor(mark, tick)), tickOf(mark, ticked)]);
  }

  private show(change: Partial<CleanUpState>): void {
    const { found, skipped } = { ...this.state.getState(), ...change };
    if (!found) return;
    const { items: ticks } = this.ticks.state.getState();
    const marks = found.marks
      .filter(({ kind }) => !skipped.includes(kind))
      .map((mark) => ({ ...mark, ticked: ticks.findLast((tick) => isTickFor(mark, tick))?.ticked ?? mark.ticked }));
    const byKey = new Map<string, Mark[]>();
    for (const mark of marks) {
      for (const key of mark.tokens.map(tokenKey)) if (!byKey.get(key)?.push(mark)) byKey.set(key, [mark]);
    }
    // The copies of a repeated clip share their keys. Only the transcript that the marks are from tells them apart.
    const marksAt: MarksAt = (token) => {
      const all = byKey.get(tokenKey(token)) ?? NO_MARKS;
      return this.state.getState().isStale ? all : all.filter(({ tokens }) => tokens.includes(token));
    };
    const saved = secondsSaved(
      found.transcript,
      marks.filter(({ ticked }) => ticked),
    );
    this.state.setState({ ...change, marks, marksAt, saved });
  }
}

export function beginCleanUp({ view, cleanUp }: OpenProject, longerThan?: number): void {
  if (view.getState().shown.assetId) view.setState({ shown: {} });
  cleanUp.open(longerThan);
  showTab("transcript");
}

export const APPLYING = "apply clean-up";

/** Cuts all that is ticked, as one undo step. */
export async function applyCleanUp(open: OpenProject): Promise<void> {
  const { found, marks } = open.cleanUp.state.getState();
  if (!found) return;
  const { sceneId, revision } = found.transcript.timeline;
  const items = marks.flatMap(({ ranges, ticked }) => ranges.map((range) => ({ ...range, ticked })));
  const onShown = () => open.cleanUp.close();
  await runAction(open, cutTicked, { sceneId, revision, items, onShown }, { name: APPLYING });
}

/** Shows the marks as soon as a `/clean` that was typed into this panel has found some. */
export function followCleanCommand(open: OpenProject): void {
  const { log } = open.agent;
  const { tasks, signal } = open.session;
  const asked = new Set<string>();
  const stops = [
    tasks.state.subscribe((running) => {
      for (const [id, { name }] of running) if (name === cleanUpTool.name) asked.add(id);
    }),
    log.state.subscribe(async () => {
      for (const message of [...asked].map((id) => log.find(id))) {
        if (message?.role !== "tool" || !message.result || tasks.state.getState().has(message.id)) continue;
        asked.delete(message.id);
        const { result, caller } = message;
        const { data } = cleanUpTool.parameters.safeParse(result.status === "done" && result.data);
        if (!data || caller !== "user") continue;
        await open.session.refresh();
        beginCleanUp(open, data.longerThan);
      }
    }),
  ];
  for (const stop of stops) signal.addEventListener("abort", stop);
}
