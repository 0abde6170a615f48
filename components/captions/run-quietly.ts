import type { z } from "zod";
import type { Tool } from "@/lib/agent/tool";
import { runTool } from "@/lib/stores/agent";
import { notify } from "@/lib/stores/view";

/** Runs a button's tool, and tells of its success in passing instead of in the chat. */
export async function runQuietly<Parameters extends z.ZodObject, Data>(
  tool: Tool<Parameters, Data>,
  args: z.input<Parameters>,
): Promise<void> {
  const result = await runTool(tool, args, { quiet: true });
  if (result.ok) notify(result.text);
}
