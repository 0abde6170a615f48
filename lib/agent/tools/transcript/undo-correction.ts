import { z } from "zod";
import { fail, succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import type { CorrectionStep } from "@/lib/storage/transcript-edits";
import { readerOf } from "./reader";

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
  confirm: ({ redo }) => `${redo ? "Redo" : "Undo"} the latest correction.`,
  async run({ redo }, context) {
    const [from, to] = redo ? (["undone", "done"] as const) : (["done", "undone"] as const);
    const moved: CorrectionStep[] = [];
    await readerOf(context).edit((edits) => {
      moved.push(...edits[from].slice(-1));
      return { [from]: edits[from].slice(0, -1), [to]: [...edits[to], ...moved] };
    });
    if (!moved[0]) return fail(`There is no correction to ${redo ? "redo" : "undo"}.`);
    return succeed(`${redo ? "Redid" : "Undid"} the correction of ${moved[0].summary}.`, null);
  },
});
