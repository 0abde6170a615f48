import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { TOOLS } from "@/lib/agent/registry";

const sections = readFileSync(new URL("../../../docs/tools.md", import.meta.url), "utf8").split(/^## /m);

it.each(TOOLS)("docs/tools.md has the command and the arguments of $name", ({ name, command, parameters }) => {
  const section = sections.find((text) => text.startsWith(`${name}\n`)) ?? "";
  expect(section).toContain(`\`/${command.name}`);
  expect([...section.matchAll(/^\| `(\w+)`/gm)].map(([, argument]) => argument)).toEqual(Object.keys(parameters.shape));
});
