import { z } from "zod";
import { findAsset } from "@/lib/agent/find-asset";
import type { ReadContext } from "@/lib/project/context";
import { noSpeech } from "@/lib/project/ensure";
import type { Scope } from "@/lib/project/transcripts";
import { Failure } from "@/lib/results/failure";
import type { Choice } from "@/lib/results/result";
import { formatDuration } from "@/lib/results/wording";
import type { Transcript } from "@/lib/timeline/projection";
import { totalLength } from "@/lib/transcript/ranges";

export const assetArgument = z
  .string()
  .optional()
  .describe("An asset's id or name, to work on that file and its own times. Leave it out for the timeline.");

/**
 * The file that a call is about, or else the timeline. With nothing on the timeline yet, the user can only
 * mean a file.
 */
export async function findScope(
  { editor, project }: ReadContext,
  tool: string,
  args: { assetId?: string },
): Promise<Scope> {
  const isInUse = async () =>
    (await editor.getTimeline()).tracks.some(({ clips }) => clips.some(({ assetId }) => assetId));
  return args.assetId === undefined && (await isInUse())
    ? {}
    : { asset: findAsset(project, args.assetId, { tool, args }) };
}

export const recordingsIn = ({ words }: Transcript): string[] => [...new Set(words.map(({ assetId }) => assetId))];

/** What to tell, and to offer, when some of what was asked about has no words yet. */
export function describeMissing({ missing, assetId }: Transcript): { text: string; choices: Choice[] } {
  if (missing.length === 0) return { text: "", choices: [] };
  const length = formatDuration(totalLength(missing.flatMap(({ ranges }) => ranges)));
  const choice = assetId
    ? { label: "Transcribe this file", tool: "transcribe_video", args: { assetId } }
    : { label: "Transcribe the timeline", tool: "transcribe_timeline", args: {} };
  return { text: `${length} of it is not transcribed yet.`, choices: [choice] };
}

/** The words that there are, for tools that start nothing. It throws when there are none. */
export async function readWords(context: ReadContext, scope: Scope): Promise<Transcript> {
  const transcript = await context.transcripts.read(scope);
  if (transcript.words.length > 0) return transcript;
  const { choices } = describeMissing(transcript);
  if (choices.length === 0) throw noSpeech(scope.asset);
  const what = scope.asset ? `“${scope.asset.name}”` : "The timeline";
  throw new Failure("not-transcribed", `${what} has not been transcribed yet.`, choices);
}
