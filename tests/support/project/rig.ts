import "fake-indexeddb/auto";
import { onTestFinished } from "vitest";
import { Orchestrator } from "@/lib/agent/orchestrator";
import { openWriter } from "@/lib/agent/providers/writer";
import { TOOLS } from "@/lib/agent/registry";
import type { Tool } from "@/lib/agent/tool";
import type { Asset, Editor, ProjectContext } from "@/lib/opencut/editor";
import { ProjectSession, type Services } from "@/lib/project/session";
import type { Result } from "@/lib/results/result";
import type { ToolMessage } from "@/lib/storage/message";
import { sourceOf } from "@/lib/storage/project-key";
import { runIdOf } from "@/lib/storage/run";
import { extendRun, openRun } from "@/lib/storage/runs";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import type { Track } from "@/lib/timeline/snapshot";
import { joinWords, type Word } from "@/lib/transcript/word";
import { makeClip, makeSource, makeTrack, speak } from "../timeline";
import { freeAllLocks } from "./browser";
import { Engine, type Recording } from "./engine";
import { MemoryEditor } from "./memory-editor";

export const PATIENCE = { timeout: 20_000, interval: 2 };

export function makeProject(assets: Asset[]): ProjectContext {
  const identity = { origin: "https://editor.test", projectId: crypto.randomUUID() };
  return { ...identity, projectName: "Holiday", version: 31, writable: true, assets };
}

export const recordingOf = (words: Word[], rest: Partial<Recording> = {}): Recording => ({
  words,
  duration: Math.ceil(words.at(-1)?.end ?? 0) + 1,
  ...rest,
});

/** Sentences of distinct words, "w0 w1 w2 w3 w4.", with a pause after each. */
export function numberedTalk(seconds: number, { language = "en", prefix = "w" } = {}): Recording {
  const count = Math.floor(seconds / 2.5) * 5;
  const text = Array.from({ length: count }, (_, at) => `${prefix}${at}${at % 5 === 4 ? ". [0.5]" : ""}`);
  return { words: speak(text.join(" "), { language }), duration: seconds };
}

interface Setting {
  /** By asset id. The asset "a" is called "a.mp4". */
  recordings?: Record<string, Recording>;
  /** By default, all of "a". */
  tracks?: Track[];
  /** Stores the default model's transcript of each recording beforehand. */
  transcribed?: boolean;
  assets?: Asset[];
  tools?: readonly Tool[];
  openWriter?: Services["openWriter"];
}

export type Panel = ReturnType<Awaited<ReturnType<typeof setUpProject>>["open"]>;

/** The real session, agent, jobs and storage, with an editor in memory and a scripted speech model. */
export async function setUpProject(setting: Setting = {}) {
  const { recordings = { a: recordingOf(speak("Hello there. It costs ten dollars.")) }, tools = TOOLS } = setting;
  const assets = Object.entries(recordings).map(
    ([id, { duration }]): Asset => ({ id, name: `${id}.mp4`, type: "video", duration }),
  );
  const project = makeProject(setting.assets ?? assets);
  const whole = () => [makeTrack("main", [makeClip({ name: "a.mp4", duration: recordings.a?.duration })])];
  const editor = new MemoryEditor(project, setting.tracks ?? whole());
  const engine = new Engine(recordings);
  // Most tests need no more than one model.
  if ((await transcriptionSettings.read()).model === "auto")
    await transcriptionSettings.update({ model: "whisper-small" });
  for (const [assetId, { words, duration }] of setting.transcribed ? Object.entries(recordings) : []) {
    const [source, recipe] = [sourceOf(project, assetId), { model: "whisper-small", terms: [], translate: false }];
    const { id } = await openRun({ id: runIdOf(source, recipe), source, recipe, askedAt: 0 });
    const windows = [{ start: 0, end: duration, words, envelope: makeSource(words, { duration }).envelope }];
    await extendRun(id, { windows, duration, finished: true });
  }

  /** A panel that opens on the project. */
  function open() {
    const life = new AbortController();
    onTestFinished(() => life.abort());
    // A closed panel's code does not run on, so nothing that it waits for ever answers.
    const whileOpen = <Value>(answer: Promise<Value>) =>
      answer.finally(() => (life.signal.aborted ? new Promise(() => {}) : undefined));
    const link: Editor = Object.assign(Object.create(editor), {
      apply: (...args: Parameters<Editor["apply"]>) => whileOpen(editor.apply(...args)),
      subscribe: editor.subscribe.bind(editor),
    });
    const services: Services = {
      runJob: (...args) => whileOpen(engine.runJob(...args)),
      classify: engine.classify,
      openWriter: setting.openWriter ?? openWriter,
    };
    const session = new ProjectSession(link, editor.project, services, life.signal);
    const agent = new Orchestrator(session, tools);
    const lastCall = () => agent.log.messages.findLast(({ role }) => role === "tool") as ToolMessage;
    return {
      session,
      agent,
      lastCall,
      tasks: () => [...session.tasks.state.getState().values()],
      /** Types a request, and gives what its tool answered. */
      async ask(request: string): Promise<Result> {
        await agent.send(request);
        const last = agent.log.messages.at(-1);
        if (last?.role !== "tool" || !last.result) throw new Error(`Not understood: ${JSON.stringify(last)}`);
        return last.result;
      },
      /** Clicks Apply on the last card. */
      async approve(): Promise<ToolMessage> {
        const { id, result } = lastCall();
        await agent.calls.approve(id, result?.status === "proposal" && result.data);
        return lastCall();
      },
      words: async () => (await session.transcripts.timeline()).words,
      text: async () => joinWords((await session.transcripts.timeline()).words),
      close() {
        life.abort();
        freeAllLocks();
      },
    };
  }

  const panel = open();
  /** Cancels the request when this many more windows have been transcribed. */
  function cancelAfter(windows: number, from = panel) {
    const limit = engine.heard.length + windows;
    engine.beforeWindow = async () => {
      if (engine.heard.length < limit) return;
      engine.beforeWindow = async () => {};
      for (const task of from.tasks()) task.cancel();
    };
  }
  return { ...panel, project, editor, engine, open, cancelAfter };
}
