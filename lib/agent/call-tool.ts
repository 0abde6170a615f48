import { z } from "zod";
import type { ReadContext } from "@/lib/project/context";
import { failed, type Result } from "@/lib/results/result";
import type { Tool } from "./tool";

/** Checks the arguments and runs the tool, on the project as it is now. */
export async function callTool(tool: Tool, input: unknown, context: ReadContext): Promise<Result> {
  const args = tool.parameters.strict().safeParse(input);
  if (!args.success) return failed("bad-argument", `Wrong arguments for ${tool.name}:\n${z.prettifyError(args.error)}`);
  context.signal.throwIfAborted();
  return tool.run(args.data, { ...context, project: await context.editor.getContext() });
}
