import "fake-indexeddb/auto";
import { Orchestrator } from "@/lib/agent/orchestrator";
import { TOOLS } from "@/lib/agent/registry";
import type { Tool } from "@/lib/agent/tool";
import type { TranscribeRequest, Transcriber } from "@/lib/jobs/transcriber";
import type { Asset, Editor, ProjectContext } from "@/lib/opencut/editor";
import type { Plan } from "@/lib/timeline/plan";
import type { Word } from "@/lib/transcript/word";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "./timeline";

export function makeProject(assets: Asset[]): ProjectContext {
  const identity = { origin: "https://editor.test", projectId: crypto.randomUUID() };
  return { ...identity, projectName: "Holiday", version: 31, writable: true, assets };
}

interface Setting {
  /** What the asset "a" says. It fills the timeline. */
  words?: Word[];
  /** False when nothing is stored before the first transcription. */
  transcribed?: boolean;
  assets?: Asset[];
  tools?: readonly Tool[];
  /** Runs before each transcription is answered, and may throw or wait. */
  onTranscribe?(...args: Parameters<Transcriber["transcribe"]>): unknown;
}

/** The real orchestrator and storage, on an editor and a transcriber that record what they are asked. */
export function setUpAgent({
  words = speak("Hello there. It costs ten dollars."),
  transcribed = true,
  ...setting
}: Setting = {}) {
  const source = { ...makeSource(words), duration: (words.at(-1)?.end ?? 0) + 1, complete: true };
  const transcript = { ...source, language: words[0]?.language, model: "whisper-small", notices: [] };
  const { duration } = source;
  const project = makeProject(setting.assets ?? [{ id: "a", name: "Interview.mp4", type: "video", duration }]);
  const timeline = makeTimeline([makeTrack("main", [makeClip({ duration: Math.ceil(duration) })])]);
  const [plans, requests]: [Plan[], TranscribeRequest[]] = [[], []];

  const editor: Partial<Editor> = {
    getContext: async () => project,
    getTimeline: async () => timeline,
    getAssetFile: async (id) => new File([], id),
    async apply(plan) {
      plans.push(plan);
      return timeline;
    },
  };
  const transcriber: Transcriber = {
    async transcribe(request, options) {
      requests.push(request);
      await setting.onTranscribe?.(request, options);
      transcribed = true;
      return transcript;
    },
    read: async () => (transcribed ? transcript : undefined),
    subscribe() {},
  };
  /** A panel that opens on the project. */
  const open = () =>
    new Orchestrator(editor as Editor, project, { tools: setting.tools ?? TOOLS, transcriber, onChange() {} });
  return { agent: open(), open, plans, requests };
}
