import { createContext, useContext } from "react";
import { useStore } from "zustand";
import type { ChatState } from "@/lib/agent/chat-log";
import type { ProjectState } from "@/lib/project/session";
import type { RunningTask } from "@/lib/project/tasks";
import type { OpenProject } from "@/lib/stores/open-project";
import type { TranscriptViewState } from "@/lib/stores/transcript-view";

export const OpenProjectContext = createContext<OpenProject | null>(null);

/** The project that the panel shows. Its views are mounted afresh for each one. */
export function useOpenProject(): OpenProject {
  const open = useContext(OpenProjectContext);
  if (!open) throw new Error("This view needs an open project.");
  return open;
}

export const useProject = <Value>(select: (state: ProjectState) => Value): Value =>
  useStore(useOpenProject().session.state, select);

export const useTasks = <Value>(select: (tasks: ReadonlyMap<string, RunningTask>) => Value): Value =>
  useStore(useOpenProject().session.tasks.state, select);

/** Whether work with one of these names is running. */
export const useIsRunning = (...names: string[]): boolean =>
  useTasks((tasks) => [...tasks.values()].some(({ name }) => names.includes(name)));

export const useChat = <Value>(select: (state: ChatState) => Value): Value =>
  useStore(useOpenProject().agent.log.state, select);

export const useTranscriptView = <Value>(select: (state: TranscriptViewState) => Value): Value =>
  useStore(useOpenProject().view, select);

export const useCaptionTracks = () => useStore(useOpenProject().captions, ({ tracks }) => tracks);
