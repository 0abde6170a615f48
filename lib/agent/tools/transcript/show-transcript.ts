import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import type { TranscriptReference } from "@/lib/agent/tools/transcribe-video";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import type { ProjectContext } from "@/lib/opencut/editor";
import { done } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { assetArgument, describeMissing, findScope, readWords } from "./scope";

function parse(text: string, project: ProjectContext) {
  if (/^(?:(?:my|the|this) )?(?:whole )?(?:timeline|project|edit|scene)$/i.test(text)) return {};
  return { assetId: parseTranscribeRequest(text, project).assetId };
}

export const showTranscript = defineTool({
  name: "show_transcript",
  title: "Transcript",
  description: "Shows the user the transcript as far as it has been made. It transcribes nothing.",
  parameters: z.object({ assetId: assetArgument }),
  command: { name: "show", hint: "[file]", parse },
  phrases: [
    {
      pattern:
        /^(?:show|open|view|display|(?:let me )?see)(?: me)? (?:an? |the |my )?transcript(?:ion)?(?: (?:of|for|from) (?<rest>.+))?$/i,
      parse: ({ rest = "" }, project) => parse(rest, project),
    },
  ],
  example: "Show me the transcript",
  resumable: true,
  async run(args, context) {
    const scope = await findScope(context, "show_transcript", args);
    const transcript = await readWords(context, scope);
    const { text, choices } = describeMissing(transcript);
    const data: TranscriptReference = { assetId: scope.asset?.id, assetName: scope.asset?.name };
    return done(`The user sees ${count(transcript.words.length, "word")}. ${text}`.trim(), data, { choices });
  },
});
