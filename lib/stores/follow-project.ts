import { create } from "zustand";
import type { ToolMessage } from "@/lib/agent/message";
import { Orchestrator } from "@/lib/agent/orchestrator";
import { TOOLS } from "@/lib/agent/registry";
import { transcriber } from "@/lib/jobs/client";
import { followActiveTab, type TabState } from "@/lib/opencut/active-tab";
import type { Editor, ProjectContext } from "@/lib/opencut/editor";
import { changes } from "@/lib/storage/changes";
import { useAgentStore } from "./agent";
import { useChatStore } from "./chat";
import { useEditorStore } from "./editor";

export const useTabStore = create<TabState>(() => ({ status: "loading" }));

export const projectKey = ({ origin, projectId }: ProjectContext): string => `${origin} ${projectId}`;

/** Kept while the panel is open, so that a request goes on in its own project after the user has moved to another. */
const agents = new Map<string, Orchestrator>();

/** Keeps the stores on the active tab's project. */
export function followProject(signal: AbortSignal): void {
  let watching = new AbortController();

  followActiveTab((tab) => {
    const [editor, project] = tab.status === "editor" ? [tab.editor, tab.context] : [null, null];
    const switched = editor !== useEditorStore.getState().editor;
    useEditorStore.setState({ ...(switched && useEditorStore.getInitialState()), editor, project });
    if (switched) {
      watching.abort();
      watching = new AbortController();
      if (editor) watchEditor(editor, AbortSignal.any([signal, watching.signal]));
    }
    useAgentStore.setState({ agent: editor && project && agentFor(editor, project), context: project });
    showAgent();
    useTabStore.setState(tab, true);
  }, signal);

  changes.listen(({ type }) => {
    if (type === "everything") for (const agent of agents.values()) void agent.log.load();
  }, signal);
}

function watchEditor(editor: Editor, signal: AbortSignal): void {
  editor.subscribe((event) => {
    if (event.type === "timeline") useEditorStore.setState({ timeline: event.timeline });
    if (event.type === "playback") useEditorStore.setState({ playback: { time: event.time, playing: event.playing } });
  }, signal);
  editor.getTimeline().then(
    (timeline) => signal.aborted || useEditorStore.setState((state) => ({ timeline: state.timeline ?? timeline })),
    // A fork whose timeline we cannot read can still be transcribed, and the tools that need it give the reason.
    () => {},
  );
}

function agentFor(editor: Editor, project: ProjectContext): Orchestrator {
  const key = projectKey(project);
  const agent =
    agents.get(key) ?? new Orchestrator(editor, project, { tools: TOOLS, transcriber, onChange: showAgent });
  agents.set(key, agent);
  return Object.assign(agent, { editor, project });
}

function showAgent(): void {
  const { agent } = useAgentStore.getState();
  if (!agent) return;
  const { messages, loading, error } = agent.log;
  const { calls } = agent.live;
  const active = messages.findLast((message): message is ToolMessage => calls.has(message.id));
  const status = agent.thinking ? "thinking" : active ? "working" : "idle";
  useChatStore.setState({ messages, loading, error });
  useAgentStore.setState({ calls, status, activeTool: active?.tool ?? null });
}
