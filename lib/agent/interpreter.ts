import type { z } from "zod";
import type { ProjectContext } from "@/lib/opencut/editor";
import { toFailed } from "@/lib/results/failure";
import type { Tool } from "./tool";

export type Interpretation = { tool: Tool; args: unknown } | { reply: string; help?: true };

const HELP = /^\/?(help|\?|commands|what can you do|hi|hello|hey)$/i;
const OPENING =
  /^(?:(?:please|now|ok|okay|just|(?:can|could|would|will) you|i(?:'d| would) like (?:you )?to|i (?:want|need) (?:you )?to|let's),? )+/i;
const CLOSING = /(?:,? (?:please|for me|thanks|thank you))*[.!? ]*$/i;

/** Turns a slash command or a plain request into a tool call, by the patterns that the tools declare. */
export function interpret(request: string, tools: readonly Tool[], project: ProjectContext): Interpretation {
  const text = request.trim().replace(/\s*\n\s*/g, " ");
  const plain = text.replace(OPENING, "").replace(CLOSING, "");
  if (text === "?" || HELP.test(plain)) return { reply: "Here is what I can do.", help: true };
  try {
    return text.startsWith("/") ? readCommand(text, tools, project) : readPhrase(plain, tools, project);
  } catch (error) {
    return { reply: toFailed(error).text };
  }
}

function readPhrase(text: string, tools: readonly Tool[], project: ProjectContext): Interpretation {
  const phrases = tools.flatMap((tool) => tool.phrases.map((phrase) => ({ tool, phrase })));
  for (const { tool, phrase } of phrases.toSorted((a, b) => Number(!!a.phrase.broad) - Number(!!b.phrase.broad))) {
    const match = phrase.pattern.exec(text);
    if (!match) continue;
    const groups = { ...match.groups };
    return { tool, args: withoutBlanks(phrase.parse?.(groups, project) ?? groups) };
  }
  return {
    reply: "I did not understand that. With no language model set up, I know only requests like these.",
    help: true,
  };
}

/** `name=value`, where the value is a word, a quoted text, or a list in JSON. */
const NAMED_ARGUMENT = /(?<=^| )(\w+)=("[^"]*"|\[.*?\](?= \w+=|$)|\S+)/g;

function readCommand(text: string, tools: readonly Tool[], project: ProjectContext): Interpretation {
  const [, name = "", tail = ""] = /^\/(\S*) *(.*)$/s.exec(text) ?? [];
  const tool = tools.find((tool) => [tool.command.name, tool.name].includes(name.toLowerCase()));
  if (!tool) return { reply: `There is no command /${name}. Here is what I can do.`, help: true };

  const named: Record<string, unknown> = {};
  const { shape } = tool.parameters;
  const rest = tail
    .replace(NAMED_ARGUMENT, (whole, key: string, value: string) => {
      if (!Object.hasOwn(shape, key)) return whole;
      named[key] = readValue(value, shape[key]);
      return "";
    })
    .trim();
  if (rest && !tool.command.parse) {
    const names = Object.keys(shape).map((key) => `${key}=…`);
    return { reply: `I cannot use “${rest}”. /${tool.command.name} takes ${names.join(", ") || "no arguments"}.` };
  }
  const onlyNamed = !rest && Object.keys(named).length > 0;
  return { tool, args: withoutBlanks({ ...(!onlyNamed && tool.command.parse?.(rest, project)), ...named }) };
}

function readValue(written: string, schema: z.ZodType): unknown {
  const text = written.replace(/^"(.*)"$/, "$1");
  if (schema.safeParse(text).success) return text;
  if (schema.safeParse([]).success && !written.startsWith("[")) return text.split(/ *, */);
  try {
    return JSON.parse(written);
  } catch {
    // The tool's own check then says what it expected.
    return text;
  }
}

function withoutBlanks(args: object): object {
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined));
}
