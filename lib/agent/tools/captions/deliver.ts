import { type Choice, ToolError } from "@/lib/agent/result";
import type { ToolContext } from "@/lib/agent/tool";
import { requireTranscript } from "@/lib/agent/tools/transcript/load";
import { findScope } from "@/lib/agent/tools/transcript/scope";
import { FORMAT_NAMES, type Format } from "@/lib/captions/formats";
import { saveFile } from "@/lib/storage/save-file";
import type { Word } from "@/lib/transcript/word";

const PREVIEW_LINES = 7;
const PREVIEW_CHARACTERS = 400;

export interface Delivered {
  format: Format;
  /** Absent when the text was copied. */
  fileName?: string;
  preview: string;
}

/** The words of an asset or of the timeline, with a name for their file. */
export async function wordsToWrite(
  context: ToolContext,
  tool: string,
  args: { assetId?: string },
): Promise<{ name: string; words: readonly Word[] }> {
  const asset = await findScope(context, tool, args);
  const { words } = await requireTranscript(context, asset);
  return { name: asset?.name.replace(/\.\w{2,4}$/, "") ?? context.project.projectName, words };
}

const previewOf = (text: string) => text.slice(0, PREVIEW_CHARACTERS).split("\n", PREVIEW_LINES).join("\n").trim();

export function saveText(text: string, name: string, format: Format): Delivered {
  const fileName = `${name}.${format}`;
  saveFile(new Blob([text]), fileName);
  return { format, fileName, preview: previewOf(text) };
}

export async function copyText(text: string, format: Format, retry: Omit<Choice, "label">): Promise<Delivered> {
  await navigator.clipboard.writeText(text).catch(() => {
    throw new ToolError("The browser lets the panel copy only while it has the focus.", [{ label: "Copy", ...retry }]);
  });
  return { format, preview: previewOf(text) };
}

export function describeDelivered({ format, fileName }: Delivered): string {
  return fileName ? `Saved “${fileName}” to your downloads.` : `Copied to the clipboard (${FORMAT_NAMES[format]}).`;
}
