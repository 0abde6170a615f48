import { fold } from "@/lib/transcript/fold";
import { type Pair, pairWords } from "@/lib/transcript/pairing/pair-words";
import { tokenize } from "@/lib/transcript/retype";
import { joinWords, type Word } from "@/lib/transcript/word";
import type { UserScript } from "./parse";
import { ScriptError } from "./script-error";
import { type SpokenLine, spokenLines, type WrittenWord, writtenWords } from "./written-words";

export interface ScriptMatch {
  written: WrittenWord[];
  pairs: Pair[];
}

/** Of the script or of the speech, whichever is shorter. Below this share of equal words, they are two texts. */
const LEAST_SHARE = 0.3;

/** Pairs a script's words with those that were heard. It throws when the script is for another recording. */
export function matchScript(heard: readonly Word[], script: UserScript): ScriptMatch {
  const lines = spokenLines(script.lines);
  const match = (names: ReadonlySet<string>) => {
    const written = writtenWords(lines, names);
    return { written, pairs: pairWords(heard, written) };
  };
  const labels = new Set(lines.flatMap(({ label }) => label?.name ?? []));
  const first = match(labels);
  const names = findNames(lines, heard, first);
  const found = names.size === labels.size ? first : match(names);
  if (sharedPart(heard, found) >= LEAST_SHARE) return found;
  throw new ScriptError(
    "other-recording",
    "Too little of the script is said here, so nothing was changed. It may be for another recording, or in another language.",
  );
}

export function sharedPart(heard: readonly Word[], { written, pairs }: ScriptMatch): number {
  const shared = pairs.reduce((sum, { exact, written: { from, to } }) => sum + (exact ? to - from : 0), 0);
  return shared / Math.max(1, Math.min(heard.length, written.length));
}

/** A label is a name when what follows it was said, and it was not. "Title: …" fails the one, "Remember: …" the other. */
function findNames(lines: readonly SpokenLine[], heard: readonly Word[], { written, pairs }: ScriptMatch): Set<string> {
  // By line, the first of its words that was heard.
  const said = new Map<number, number>();
  for (const pair of pairs) {
    for (const { line } of written.slice(pair.written.from, pair.written.to)) {
      if (!said.has(line)) said.set(line, pair.heard.from);
    }
  }
  const paired = new Set(pairs.map((pair) => pair.heard.to - 1));
  const votes = new Map<string, number>();
  for (const [index, { label, text }] of lines.entries()) {
    // A name on a line of its own may have a direction under it.
    const under = text || lines[index + 1]?.label ? [] : [index + 1, index + 2];
    const first = [index, ...under].map((line) => said.get(line)).find((word) => word !== undefined);
    if (!label || first === undefined) continue;
    const before = heard.slice(Math.max(0, first - 2 * tokenize(label.name).length), first);
    const wasSaid = !paired.has(first - 1) && fold(joinWords(before)).endsWith(fold(label.name));
    votes.set(label.name, (votes.get(label.name) ?? 0) + (wasSaid ? -1 : 1));
  }
  return new Set([...votes].flatMap(([name, vote]) => (vote > 0 ? name : [])));
}
