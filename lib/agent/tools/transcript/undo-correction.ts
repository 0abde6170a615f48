import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { type Direction, stepCorrections } from "@/lib/project/actions/corrections";
import { propose } from "@/lib/results/result";

export const undoCorrection = defineTool({
  name: "undo_correction",
  title: "Undo a correction",
  description: "Takes back the latest correction or replacement in the transcript, or makes it again.",
  parameters: z.object({ redo: z.boolean().optional().describe("Make the one that was last undone again.") }),
  command: { name: "uncorrect", hint: "[redo]", parse: (rest) => ({ redo: /^redo$/i.test(rest) }) },
  phrases: [
    {
      pattern: /^(?:undo|(?<redo>redo)) (?:(?:my|the|that) )?(?:last )?(?:correction|replacement)$/i,
      parse: ({ redo }) => ({ redo: redo !== undefined }),
    },
  ],
  example: "Undo the last correction",
  run: async ({ redo }) =>
    propose<Direction>(`${redo ? "Redo" : "Undo"} the latest correction.`, redo ? "redo" : "undo"),
  apply: stepCorrections,
});
