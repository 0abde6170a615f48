import { z } from "zod";
import { findAsset } from "@/lib/agent/find-asset";
import type { ToolContext } from "@/lib/agent/tool";
import type { Asset } from "@/lib/opencut/editor";

export const assetArgument = z
  .string()
  .optional()
  .describe("An asset's id or name, to work on that file and its own times. Leave it out for the timeline.");

/**
 * The asset that a call is about, or undefined for the timeline. With nothing on the timeline yet, the user can only
 * mean a file.
 */
export async function findScope(
  { editor, project }: ToolContext,
  tool: string,
  args: { assetId?: string },
): Promise<Asset | undefined> {
  const isInUse = async () =>
    (await editor.getTimeline()).tracks.some(({ clips }) => clips.some(({ assetId }) => assetId));
  return args.assetId === undefined && (await isInUse()) ? undefined : findAsset(project, args.assetId, { tool, args });
}
