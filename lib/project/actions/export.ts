import { FORMAT_NAMES, type Format, formatTranscript } from "@/lib/captions/formats";
import { Failure } from "@/lib/results/failure";
import { type Done, done } from "@/lib/results/result";
import { saveFile } from "@/lib/storage/save-file";
import type { Action, ReadContext } from "../context";
import { requireWords } from "../ensure";
import type { Scope } from "../transcripts";

/** Saves text as a file named after the asset, or else the project. */
export function saveText({ project }: ReadContext, { asset }: Scope, text: string, extension: string): Done<null> {
  const fileName = `${asset?.name.replace(/\.\w{2,4}$/, "") ?? project.projectName}.${extension}`;
  saveFile(new Blob([text]), fileName);
  return done(`Saved “${fileName}” to your downloads.`);
}

export interface Export extends Scope {
  format: Format;
  /** To the clipboard instead of a file. */
  copy?: boolean;
}

export const exportTranscript: Action<Export> = async ({ format, copy, ...scope }, context) => {
  const text = formatTranscript((await requireWords(context, scope)).words, format);
  if (!copy) return saveText(context, scope, text, scope.translation ? `en.${format}` : format);
  await navigator.clipboard.writeText(text).catch(() => {
    throw new Failure("no-focus", "The browser lets the panel copy only while it has the focus. Try again.");
  });
  return done(`Copied to the clipboard (${FORMAT_NAMES[format]}).`);
};
