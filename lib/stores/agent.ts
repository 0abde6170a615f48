import type { z } from "zod";
import { create } from "zustand";
import type { LiveCall } from "@/lib/agent/live-calls";
import type { Orchestrator } from "@/lib/agent/orchestrator";
import { CANCELLED, fail, type ToolResult } from "@/lib/agent/result";
import type { Tool } from "@/lib/agent/tool";
import type { ProjectContext } from "@/lib/opencut/editor";
import { notify, showTab, useViewStore } from "./view";

interface AgentState {
  /** The active project's. */
  agent: Orchestrator | null;
  /** "thinking" while the language model has the turn, its tool calls included. */
  status: "idle" | "working" | "thinking";
  /** The name of the tool that began last, among those that run. */
  activeTool: string | null;
  /** The project as the agent sees it. */
  context: ProjectContext | null;
  /** By the id of their message. */
  calls: ReadonlyMap<string, LiveCall>;
}

export const useAgentStore = create<AgentState>(() => ({
  agent: null,
  status: "idle",
  activeTool: null,
  context: null,
  calls: new Map(),
}));

/**
 * The one way in for buttons, on the active project. It never rejects. The call is shown in the chat; from another tab,
 * the panel shows its progress and its failure, and turns to the chat when it needs a click. `quiet` leaves a call
 * that succeeds out of the chat.
 */
export async function runTool<Parameters extends z.ZodObject, Data>(
  tool: Tool<Parameters, Data>,
  args: z.input<Parameters>,
  { quiet }: { quiet?: boolean } = {},
): Promise<ToolResult<Data>> {
  const { agent } = useAgentStore.getState();
  if (!agent) return fail("Open a project in OpenCut first.");
  const result = (await agent.call(tool.name, args, { quiet })) as ToolResult<Data>;
  if (useAgentStore.getState().agent !== agent || useViewStore.getState().tab === "chat") return result;
  if (result.ok ? result.proposal : result.choices?.length) showTab("chat");
  else if (!result.ok && result.error !== CANCELLED) notify(result.error, "error");
  return result;
}
