import { unquote } from "@/lib/agent/tools/cuts/passages";
import { Failure } from "@/lib/results/failure";
import type { Choice } from "@/lib/results/result";
import { listOf } from "@/lib/results/wording";
import { findName } from "@/lib/transcript/names";

export const toName = (written: string): string => unquote(written) ?? "";

/** The speaker that a request means. Otherwise it throws, with a button for each. */
export function whichSpeaker(
  names: readonly string[],
  wanted: string,
  retry: (name: string) => Omit<Choice, "label">,
): string {
  const name = findName(names, wanted);
  if (name !== undefined) return name;
  const choices = names.map((label) => ({ label, ...retry(label) }));
  if (names.length === 1) choices.push({ label: "Find the speakers", tool: "find_speakers", args: {} });
  const known =
    names.length > 0
      ? ` There ${names.length > 1 ? "are" : "is only"} ${listOf(names.map((name) => `“${name}”`))}.`
      : "";
  throw new Failure("which-speaker", `Nobody is called “${wanted}”.${known}`, choices);
}
