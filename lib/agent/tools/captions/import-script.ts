import { z } from "zod";
import { findAsset } from "@/lib/agent/find-asset";
import { defineTool } from "@/lib/agent/tool";
import * as actions from "@/lib/project/actions/import-script";
import { placeSubtitles } from "@/lib/project/actions/subtitles";
import { done, propose, type Result } from "@/lib/results/result";
import { inQuotes } from "@/lib/results/wording";

/** Asks the user for the script. */
export interface ScriptWanted {
  assetId?: string;
  wanted: true;
}

type Proposed = actions.ScriptRequest & { asCaptions?: boolean };

export const importScript = defineTool({
  name: "import_script",
  title: "Import a script",
  description:
    "Puts the user's own script or subtitles onto the transcript. Without text, it lets them choose a file or paste one.",
  parameters: z.object({
    text: z.string().optional().describe("SRT, WebVTT or plain text, exactly as the user gave it."),
    assetId: z.string().optional().describe("The recording that it is for. Leave it out for the timeline."),
    asCaptions: z.boolean().optional().describe("Add the subtitles as captions with their own timing instead."),
  }),
  command: { name: "script", hint: "[file]", parse: (rest) => ({ assetId: rest || undefined }) },
  phrases: [
    {
      pattern:
        /^(?:import|load|upload|paste|use|i have) (?:(?:an?|my|the|own|some|existing) )*(?:script|transcript|subtitles?|captions|srt|(?:web)?vtt)(?: file)?(?: for (?:the timeline|(?<assetId>.+)))?$/i,
    },
  ],
  example: "Import my script",
  async run({ assetId, ...args }, { project }): Promise<Result<actions.ImportedScript | ScriptWanted, Proposed>> {
    const { text, asCaptions } = args;
    const asset = assetId ? findAsset(project, assetId, { tool: "import_script", args }) : undefined;
    if (!text) return done("The user can now choose a file or paste the text.", { assetId: asset?.id, wanted: true });
    const where = asset ? `“${asset.name}”` : "the timeline";
    const what = asCaptions
      ? `Add these subtitles to ${where} as captions`
      : `Put this script onto the words of ${where}`;
    return propose(`${what}: ${inQuotes(text)}`, { text, asset, asCaptions });
  },
  apply: ({ asCaptions, ...request }, context) =>
    (asCaptions ? placeSubtitles : actions.importScript)(request, context),
});
