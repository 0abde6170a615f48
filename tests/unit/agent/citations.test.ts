import { expect, it } from "vitest";
import { splitCitations } from "@/lib/agent/citations";

it.each([
  ["At [04:07] and [1:04:07].", ["At ", 247, " and ", 3847, "."]],
  ["[0:05–0:20]", [5, "–", 20]],
  ["00:00 Intro", [0, " Intro"]],
  ["Crop 16:10 to 9:16 [1]", ["Crop 16:10 to 9:16 [1]"]],
  ["(04:07 in the file)", ["(04:07 in the file)"]],
  ["[99:99]", ["[99:99]"]],
])("finds the times cited in %s", (text, parts) => {
  expect(splitCitations(text)).toEqual(parts);
});
