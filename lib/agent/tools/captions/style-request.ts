import { z } from "zod";
import { type CaptionStyle, FONTS, MAX_WORDS, PRESET_IDS, SIZE_RANGE, styleSchema } from "@/lib/captions/style";

const COLORS: Record<string, string> = {
  white: "#ffffff",
  black: "#000000",
  yellow: "#ffe14d",
  orange: "#ff9f1c",
  red: "#ff3b30",
  pink: "#ff6ec7",
  purple: "#a259ff",
  blue: "#3b9dff",
  green: "#3ddc84",
};
const POSITIONS = { top: 0, middle: 50, bottom: 100 };

const colorName = z.enum(Object.keys(COLORS));
const { color, size, position, words } = styleSchema.shape;

export const styleArguments = z.object({
  style: z.enum(PRESET_IDS).optional().describe("shorts is bold capitals; word is word by word."),
  font: z.enum(FONTS).optional().describe("The font."),
  size: size.optional().describe(`Percent of the style's size, ${SIZE_RANGE.min} to ${SIZE_RANGE.max}.`),
  color: z.union([color, colorName]).optional().describe("Of the text, such as #ffcc00 or yellow."),
  background: z
    .union([color, colorName, z.literal("none")])
    .optional()
    .describe("The colour of a box behind the text."),
  position: z
    .union([z.enum(["top", "middle", "bottom"]), position])
    .optional()
    .describe("Or a number from 0 (top) to 100 (bottom)."),
  words: words.optional().describe(`The most words in a caption, up to ${MAX_WORDS}. 0 is automatic.`),
});

export type StyleArguments = z.infer<typeof styleArguments>;

export function toStyleChanges({ style, font, size, color, background, position, words }: StyleArguments) {
  return {
    preset: style,
    font,
    size,
    words,
    color: color && (COLORS[color] ?? color),
    background: background === "none" ? null : background && (COLORS[background] ?? background),
    position: typeof position === "string" ? POSITIONS[position] : position,
  } satisfies Partial<CaptionStyle>;
}

const COLOR = `(#[\\da-f]{6}|${Object.keys(COLORS).join("|")})`;

/** In the order in which they are taken out of a request, so that "black box" is not read as black text. */
const WORDINGS: [pattern: string, read: (found: string) => StyleArguments][] = [
  ["word[ -]by[ -]word|one word at a time|karaoke", () => ({ style: "word" })],
  ["(\\d+) words?(?: at a time| each| (?:per|a) caption)?", (found) => ({ words: Number(found) })],
  ["(?:no|without(?: a| the)?) (?:box|background)", () => ({ background: "none" })],
  [`${COLOR} (?:box|background)`, (found) => ({ background: found })],
  [COLOR, (found) => ({ color: found })],
  ["classic|plain", () => ({ style: "classic" })],
  ["boxed|box", () => ({ style: "boxed" })],
  ["bold|shorts?|tiktok|reels?", () => ({ style: "shorts" })],
  ["word", () => ({ style: "word" })],
  ["(\\d+) ?%", (found) => ({ size: Number(found) })],
  ["big|large", () => ({ size: 130 })],
  ["small", () => ({ size: 80 })],
  ["top", () => ({ position: "top" })],
  ["middle|cent(?:er|re)d?", () => ({ position: "middle" })],
  ["bottom", () => ({ position: "bottom" })],
  [`(${FONTS.join("|")})`, (found) => ({ font: FONTS.find((font) => font.toLowerCase() === found) })],
];

const FILLING =
  /\b(?:a|an|and|at|the|my|this|it|in|on|to|for|with|some|style|font|text|size|colou?r|video|timeline|project|scene|clip)\b|[,\s]/g;

/** Reads "bold yellow, 3 words at a time, at the top". It throws on what it does not know, rather than ignore it. */
export function parseStyleRequest(request: string): StyleArguments {
  let rest = request.toLowerCase();
  const args: StyleArguments = {};
  for (const [pattern, read] of WORDINGS) {
    const match = new RegExp(`(?<![\\w-])(?:${pattern})(?![\\w-])`, "gi");
    for (const [, found = ""] of rest.matchAll(match)) Object.assign(args, read(found));
    rest = rest.replace(match, " ");
  }
  const unknown = rest.replace(FILLING, " ").trim().replace(/ +/g, " ");
  if (!unknown) return args;
  throw new Error(
    `I do not know “${unknown}” as a look for captions. Try “classic”, “boxed”, “bold” or “word by word”, a colour, “top”, “120%” or “3 words”, or use the Captions tab.`,
  );
}
