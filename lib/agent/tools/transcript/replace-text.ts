import { z } from "zod";
import { fail, succeed, ToolError } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { count } from "@/lib/agent/wording";
import { replacePhrase } from "@/lib/transcript/replace";
import { describeChange, MAX_CORRECTION_LENGTH, saveStep } from "./correction-steps";
import { readerOf } from "./reader";

function parse(text: string) {
  const [, find, replace = ""] =
    /^["“](.+?)["”] (?:with|to|by) ["“]?(.*?)["”]?$/i.exec(text) ??
    /^(.+?) (?:with|by) ["“]?(.*?)["”]?$/i.exec(text) ??
    /^(.+?) to ["“]?(.*?)["”]?$/i.exec(text) ??
    [];
  if (!find) throw new ToolError("Write it like this: /replace open cut with OpenCut.");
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
  confirm: ({ find, replace }) => `Correct ${describeChange(find, replace)} everywhere.`,
  async run({ find, replace }, context) {
    // Whole recordings, so that a passage brought back onto the timeline later is right too.
    const sources = await readerOf(context).sources(context.project.assets.map(({ id }) => id));
    if (sources.size === 0) return fail("Nothing has been transcribed yet.");
    const places = [...sources].flatMap(([assetId, { words }]) => replacePhrase(assetId, words, find, replace));
    if (places.length === 0) return fail(`There is no “${find}” to replace. Only whole words are replaced.`);
    const summary = `${describeChange(find, replace.trim())} in ${count(places.length, "place")}`;
    await saveStep(context, summary, places.flat());
    return succeed(`Corrected ${summary}.`, null);
  },
});
