import { type JSONSchema7, jsonSchema, type ToolSet } from "ai";
import { z } from "zod";
import type { Tool } from "@/lib/agent/tool";
import { estimateTokens } from "@/lib/project/writing/tokens";

export const LOAD_TOOL = "load_tool";

/** What a question about the video needs. */
const READING_TOOLS = ["search_transcript", "read_transcript", "summarize_transcript"];

interface Definition {
  name: string;
  description: string;
  schema: JSONSchema7;
}

function define({ name, description, parameters }: Pick<Tool, "name" | "description" | "parameters">): Definition {
  const { $schema: _, ...schema } = z.toJSONSchema(parameters, { io: "input", target: "draft-7" });
  return { name, description, schema: schema as JSONSchema7 };
}

/**
 * The tools on offer in one reply. All of them together would fill a small context, so there the model gets those that
 * fit, and one more with which it asks for any other by name.
 */
export class Toolbox {
  private readonly all: Definition[];
  /** The most wanted first. */
  private wanted = READING_TOOLS;

  constructor(
    tools: readonly Tool[],
    private readonly budget: number,
  ) {
    this.all = tools.map(define);
  }

  /** Offers this tool from the next step on. False when there is none of that name. */
  want(name: unknown): boolean {
    const tool = this.all.find((tool) => tool.name === name);
    if (tool) this.wanted = [...new Set([tool.name, ...this.wanted])];
    return tool !== undefined;
  }

  offer(): { tools: ToolSet; tokens: number } {
    const offered = estimateTokens(this.all) <= this.budget ? this.all : this.select();
    // The schemas only describe: arguments are checked where every caller's are, and mistakes go back as results.
    const entries = offered.map(({ name, description, schema }) => [
      name,
      { description, inputSchema: jsonSchema(schema) },
    ]);
    return { tools: Object.fromEntries(entries), tokens: estimateTokens(offered) };
  }

  private select(): Definition[] {
    const selected = [
      define({
        name: LOAD_TOOL,
        description: "Makes another of your tools callable. Call this first when the tool you need is not offered.",
        parameters: z.object({ name: z.enum(this.all.map(({ name }) => name)) }),
      }),
    ];
    for (const tool of this.wanted.flatMap((name) => this.all.filter((tool) => tool.name === name))) {
      if (selected.length === 1 || estimateTokens([...selected, tool]) <= this.budget) selected.push(tool);
    }
    return selected;
  }
}
