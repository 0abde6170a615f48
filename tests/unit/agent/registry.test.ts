import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { TOOL_DOCS_PATH, withToolReference } from "@/scripts/lib/tool-docs";

it("docs/tools.md is what `npm run docs` writes", () => {
  const page = readFileSync(TOOL_DOCS_PATH, "utf8");
  expect(page).toBe(withToolReference(page));
});
