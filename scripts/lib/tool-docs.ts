import { join } from "node:path";
import { z } from "zod";
import { TOOLS } from "@/lib/agent/registry";
import type { Tool } from "@/lib/agent/tool";

export const TOOL_DOCS_PATH = join(import.meta.dirname, "../../docs/tools.md");

const MARKER = "<!-- `npm run docs` writes the rest of this page from the tools. -->";

type Schema = z.core.JSONSchema.JSONSchema;

const row = (...cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (head: string[], rows: string[][]) =>
  [head, head.map(() => "---"), ...rows].map((cells) => row(...cells)).join("\n");

function describeType(schema: Schema): string {
  if (schema.anyOf) return [...new Set(schema.anyOf.map(describeType))].join(" or ");
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => `\`${value}\``).join(", ");
  if (schema.type === "array") return `list of ${describeType(schema.items as Schema)}`;
  if (schema.type === "object") return `\`{${Object.keys(schema.properties ?? {}).join(", ")}}\``;
  const name = { string: "text", boolean: "true or false", integer: "whole number" }[String(schema.type)] ?? "number";
  return schema.minimum === undefined || schema.maximum === undefined
    ? name
    : `${name}, ${schema.minimum} to ${schema.maximum}`;
}

function describeTool({ name, command, description, parameters }: Tool): string {
  const { properties = {}, required = [] } = z.toJSONSchema(parameters, { io: "input" });
  const rows = Object.entries(properties as Record<string, Schema>).map(([argument, schema]) => [
    `\`${argument}\`${required.includes(argument) ? " (required)" : ""}`,
    describeType(schema),
    `${schema.description}${schema.default === undefined ? "" : ` Default: ${schema.default}.`}`,
  ]);
  const usage = `\`/${[command.name, command.hint].filter(Boolean).join(" ")}\``;
  return [`## ${name}`, usage, description, rows.length > 0 && table(["Argument", "Type", "Meaning"], rows)]
    .filter(Boolean)
    .join("\n\n");
}

/** The page with its written part kept and its reference made anew. */
export function withToolReference(page: string): string {
  const index = TOOLS.map(({ name, command, example }) => [`[\`${name}\`](#${name})`, `\`/${command.name}\``, example]);
  const parts = [page.split(MARKER)[0]?.trimEnd(), MARKER, "## All tools", table(["Tool", "Command", "Or ask"], index)];
  return `${[...parts, ...TOOLS.map(describeTool)].join("\n\n")}\n`;
}
