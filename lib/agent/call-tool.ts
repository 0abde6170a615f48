import { z } from "zod";
import type { Editor } from "@/lib/opencut/editor";
import { CANCELLED, fail, propose, type ToolResult, toFailure } from "./result";
import type { Tool, ToolContext } from "./tool";

/** A tool's context, less the snapshot of the project, which is taken as the call begins. */
export type CallEnvironment = Omit<ToolContext, "project">;

/** Checks the arguments and runs the tool. Whatever goes wrong comes back as a failure. */
export async function callTool<Data>(
  tool: Tool<z.ZodObject, Data>,
  input: unknown,
  environment: CallEnvironment,
): Promise<ToolResult<Data>> {
  const args = tool.parameters.strict().safeParse(input);
  if (!args.success) return fail(`Wrong arguments for ${tool.name}:\n${z.prettifyError(args.error)}`);
  if (environment.caller === "model" && tool.confirm) return propose(tool.confirm(args.data), undefined as Data);
  return withContext(environment, (context) => tool.run(args.data, context));
}

/** Whether this is a model's call of a tool with `confirm`, which has not run yet. */
export function isHeld(result: ToolResult | undefined): boolean {
  return result?.ok === true && result.proposal === true && result.data === undefined;
}

export function applyProposal(tool: Tool, proposal: unknown, environment: CallEnvironment): Promise<ToolResult> {
  return withContext(environment, async (context) => tool.apply?.(proposal, context) ?? fail("Nothing to apply."));
}

async function withContext<Data>(
  environment: CallEnvironment,
  work: (context: ToolContext) => Promise<ToolResult<Data>>,
): Promise<ToolResult<Data>> {
  try {
    environment.signal.throwIfAborted();
    const editor = environment.caller === "model" ? readOnly(environment.editor) : environment.editor;
    return await work({ ...environment, editor, project: await editor.getContext() });
  } catch (error) {
    return environment.signal.aborted ? fail(CANCELLED) : toFailure(error);
  }
}

const READING = new Set<PropertyKey>([
  "getContext",
  "getTimeline",
  "getAssetFile",
  "seek",
  "play",
  "pause",
  "subscribe",
]);

/** A list of what is allowed, so that no tool and no new method of the editor can let the model change a project. */
function readOnly(editor: Editor): Editor {
  return new Proxy(editor, {
    get(target, key) {
      const member = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      if (READING.has(key)) return member.bind(target);
      return () => Promise.reject(new Error("Only the user's click can change the project."));
    },
  });
}
