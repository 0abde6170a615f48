import type { z } from "zod";
import type { ProjectContext } from "@/lib/opencut/editor";
import type { ActionContext, ReadContext } from "@/lib/project/context";
import type { Done, Result } from "@/lib/results/result";

/** A request in plain language that the built-in interpreter takes to mean this tool. */
export interface Phrase<Input> {
  /** Tried on the request without "please", "can you" and closing punctuation. Anchor it, and give it the i flag. */
  pattern: RegExp;
  /** Turns the pattern's named groups into arguments. Without it, the groups are the arguments. */
  parse?(groups: Record<string, string | undefined>, project: ProjectContext): Input;
  /** For a catch-all such as "cut <anything>": tried only when no other phrase of any tool matches. */
  broad?: true;
}

export interface Tool<Parameters extends z.ZodObject = z.ZodObject, Data = unknown, Proposed = unknown> {
  /** In snake case, as the language model calls it. */
  name: string;
  /** The heading of its card, such as "Remove fillers". */
  title: string;
  /** One to three sentences, for the language model and the help. */
  description: string;
  /** Give each argument a `.describe()`. */
  parameters: Parameters;
  command: {
    /** Without the slash. */
    name: string;
    /** What may follow, such as "[file] [in language]". */
    hint?: string;
    /** Reads what follows the command. Arguments written as `name=value` are taken out first, for every tool. */
    parse?(rest: string, project: ProjectContext): z.input<Parameters>;
  };
  phrases: Phrase<z.input<Parameters>>[];
  /** A request that one of `phrases` matches, shown in the help. */
  example: string;
  /** Safe to run again, so a reopened panel takes up a call that it was closed in. */
  resumable?: true;
  /** Its proposal is a list that waits for a click whoever asked. Any other waits only when the language model did. */
  reviewed?: true;
  /** Answers, or proposes a change: its context can make none. What it throws is its failure. */
  run(args: z.output<Parameters>, context: ReadContext): Promise<Result<Data, Proposed>>;
  /** Carries out a proposal that the user has approved, as they left it in the card. */
  apply?(proposed: Proposed, context: ActionContext): Promise<Done<Data | null>>;
}

export function defineTool<Parameters extends z.ZodObject, Data = null, Proposed = never>(
  tool: Tool<Parameters, Data, Proposed>,
): Tool<Parameters, Data, Proposed> {
  return tool;
}
