import type { z } from "zod";
import { fail, type ToolResult } from "@/lib/agent/result";
import type { Tool } from "@/lib/agent/tool";

/**
 * The one way in for buttons, on the active project. It never rejects. The call is shown in the chat; from another tab,
 * the panel shows its progress and its failure, and turns to the chat when it needs a click. `quiet` leaves a call
 * that succeeds out of the chat.
 */
export async function runTool<Parameters extends z.ZodObject, Data>(
  _tool: Tool<Parameters, Data>,
  _args: z.input<Parameters>,
  _options: { quiet?: boolean } = {},
): Promise<ToolResult<Data>> {
  return fail("Open a project in OpenCut first.");
}
