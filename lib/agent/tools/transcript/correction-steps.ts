import type { ToolContext } from "@/lib/agent/tool";
import type { AssetCorrection } from "@/lib/transcript/corrections";
import { readerOf } from "./reader";

/** Far above a passage that anyone retypes. */
export const MAX_CORRECTION_LENGTH = 5000;

/** Stores corrections as one step that can be undone. */
export async function saveStep(context: ToolContext, summary: string, corrections: AssetCorrection[]): Promise<void> {
  const { revision } = await context.editor.getTimeline();
  await readerOf(context).edit(({ done }) => ({ done: [...done, { summary, revision, corrections }], undone: [] }));
}

export function describeChange(from: string, to: string): string {
  const quote = (text: string) => `“${text.length > 60 ? `${text.slice(0, 59).toWellFormed()}…` : text}”`;
  return `${quote(from)} to ${to ? quote(to) : "nothing"}`;
}
