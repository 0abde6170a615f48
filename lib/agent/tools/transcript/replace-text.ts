import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import * as corrections from "@/lib/project/actions/corrections";
import { Failure } from "@/lib/results/failure";
import { propose } from "@/lib/results/result";

const { describeChange, MAX_CORRECTION_LENGTH } = corrections;

function parse(text: string) {
  const [, find, replace = ""] =
    /^["“](.+?)["”] (?:with|to|by) ["“]?(.*?)["”]?$/i.exec(text) ??
    /^(.+?) (?:with|by) ["“]?(.*?)["”]?$/i.exec(text) ??
    /^(.+?) to ["“]?(.*?)["”]?$/i.exec(text) ??
    [];
  if (!find) throw new Failure("bad-argument", "Write it like this: /replace open cut with OpenCut.");
  return { find, replace };
}

export const replaceText = defineTool({
  name: "replace_text",
  title: "Replace in the transcript",
  description:
    "Corrects a misheard word or phrase wherever it is said in the project. It changes the text, not the video.",
  parameters: z.object({
    find: z.string().min(1).max(MAX_CORRECTION_LENGTH).describe("Whole words. Case and accents do not matter."),
    replace: z.string().max(MAX_CORRECTION_LENGTH).describe("The right spelling."),
  }),
  command: { name: "replace", hint: "wrong with right", parse },
  phrases: [
    {
      pattern: /^(?:replace|correct|respell)(?: all| every)? (?<rest>.+ (?:with|to|by) .+?)(?: everywhere)?$/i,
      parse: ({ rest = "" }) => parse(rest),
      broad: true,
    },
  ],
  example: "Replace open cut with OpenCut",
  run: async ({ find, replace }) =>
    propose<corrections.Replacement>(`Correct ${describeChange(find, replace)} everywhere.`, { find, replace }),
  apply: corrections.replaceText,
});
