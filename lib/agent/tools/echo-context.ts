import { z } from "zod";
import { describeProject } from "@/lib/agent/prompt";
import { defineTool } from "@/lib/agent/tool";
import { done } from "@/lib/results/result";

export const echoContext = defineTool({
  name: "echo_context",
  title: "Project",
  description: "Shows the open project and its assets, with their ids, kinds and lengths.",
  parameters: z.object({}),
  command: { name: "context" },
  phrases: [
    { pattern: /^what(?:'s|’s| is) in (?:my|this|the) project$/i },
    {
      pattern:
        /^(?:(?:show|list|echo|describe)(?: me)? )?(?:(?:my|the|this) )?(?:context|project|assets|media|files)$/i,
    },
    { pattern: /^(?:what|which) (?:assets|media|files|videos)\b/i },
  ],
  example: "What is in this project?",
  resumable: true,
  run: async (_args, { project }) => done(describeProject(project), project),
});
