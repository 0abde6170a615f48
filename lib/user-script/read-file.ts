import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { ScriptError } from "./script-error";

/** Subtitles for ten hours, in UTF-16, are about 3 MB. */
const MAX_MEGABYTES = 5;

export function checkSize(size: number): void {
  if (size <= MAX_MEGABYTES * 1e6) return;
  throw new ScriptError("too-large", `A script can have at most ${MAX_MEGABYTES} MB.`);
}

/** The text of a file in UTF-8, or in UTF-16 with a byte order mark. */
export async function readScriptFile(file: Blob): Promise<string> {
  checkSize(file.size);
  const text = legacyHookDecode(new Uint8Array(await file.arrayBuffer()), "utf-8");
  const unread = text.search(/[\0\ufffd]/);
  if (unread < 0) return text;
  throw new ScriptError(
    "bad-script",
    `Line ${text.slice(0, unread).split("\n").length} is not text in UTF-8, or in UTF-16 with a byte order mark. The file may be in an older encoding such as Windows-1252, or be a Word or PDF document. Save it as plain text in UTF-8.`,
  );
}
