import { parseClock } from "@/lib/transcript/clock";

/** Any time in square brackets, and outside them only the forms that cannot be a ratio such as 9:16. */
const CITATION = /\[(\d[\d:.]*(?: ?[-–—,] ?\d[\d:.]*)*)\]|(?<![\d:])((?:\d+:\d|0)\d:\d\d)(?!:?\d| in the file)/g;

/** Splits a reply into its text and the times, in seconds, that it cites. */
export function splitCitations(text: string): (string | number)[] {
  const parts: (string | number)[] = [];
  let position = 0;
  for (const match of text.matchAll(CITATION)) {
    const pieces = (match[1] ?? match[2] ?? "").split(/([\d:.]+)/).filter(Boolean);
    const cited = pieces.map((piece) => (piece.includes(":") ? (parseClock(piece) ?? piece) : piece));
    if (cited.every((piece) => typeof piece === "string")) continue;
    parts.push(text.slice(position, match.index), ...cited);
    position = match.index + match[0].length;
  }
  return [...parts, text.slice(position)].filter((part) => part !== "");
}
