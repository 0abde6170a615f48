import { z } from "zod";
import { type CueRules, SHORTS_RULES, SUBTITLE_RULES } from "./rules";

export const PRESET_IDS = ["classic", "boxed", "shorts", "word"] as const;
export type PresetId = (typeof PRESET_IDS)[number];

/** Those that OpenCut takes from the system, so that the panel measures the very font that it draws. */
export const FONTS = [
  "Arial",
  "Helvetica",
  "Verdana",
  "Georgia",
  "Times New Roman",
  "Courier New",
  "sans-serif",
  "serif",
  "monospace",
] as const;

export const SIZE_RANGE = { min: 50, max: 200 };
export const MAX_WORDS = 12;

const color = z.string().regex(/^#[\da-f]{6}$/i, "A colour is written like #ffcc00.");

export const styleSchema = z.object({
  preset: z.enum(PRESET_IDS),
  font: z.enum(FONTS),
  /** Percent of the preset's size. */
  size: z.number().min(SIZE_RANGE.min).max(SIZE_RANGE.max),
  color,
  /** The colour of the box behind the text, or null for none. */
  background: color.nullable(),
  /** From 0 at the top of the safe area to 100 at its bottom. */
  position: z.number().min(0).max(100),
  /** The most words in a caption. 0 is as many as read well. */
  words: z.int().min(0).max(MAX_WORDS),
});

export type CaptionStyle = z.infer<typeof styleSchema>;

interface Preset {
  label: string;
  rules: CueRules;
  /** The font's size, as a share of the canvas's shorter side. */
  scale: number;
  bold: boolean;
  capitals: boolean;
  /** Of the box, as two hexadecimal digits. */
  opacity: string;
  defaults: Pick<CaptionStyle, "color" | "background" | "position" | "words">;
}

export const PRESETS: Record<PresetId, Preset> = {
  classic: {
    label: "Classic",
    rules: SUBTITLE_RULES,
    scale: 0.054,
    bold: true,
    capitals: false,
    opacity: "c0",
    defaults: { color: "#ffffff", background: null, position: 100, words: 0 },
  },
  boxed: {
    label: "Boxed",
    rules: SUBTITLE_RULES,
    scale: 0.05,
    bold: false,
    capitals: false,
    opacity: "c0",
    defaults: { color: "#ffffff", background: "#000000", position: 100, words: 0 },
  },
  shorts: {
    label: "Bold",
    rules: SHORTS_RULES,
    scale: 0.072,
    bold: true,
    capitals: true,
    opacity: "ff",
    defaults: { color: "#ffe14d", background: "#111111", position: 90, words: 5 },
  },
  word: {
    label: "Word by word",
    rules: { ...SHORTS_RULES, minDuration: 0 },
    scale: 0.1,
    bold: true,
    capitals: true,
    opacity: "ff",
    defaults: { color: "#111111", background: "#ffe14d", position: 85, words: 1 },
  },
};

/** OpenCut draws no outline or shadow, so only a box keeps text readable over any picture. */
export const DEFAULT_STYLE: CaptionStyle = { preset: "boxed", font: "Arial", size: 100, ...PRESETS.boxed.defaults };

/** Choosing another preset brings its own look, under the changes given with it. The font stays. */
export function changeStyle(style: CaptionStyle, changes: Partial<CaptionStyle>): CaptionStyle {
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const { preset = style.preset } = changes;
  return { ...style, ...(preset !== style.preset && { size: 100, ...PRESETS[preset].defaults }), ...given };
}

export function sameStyle(a: CaptionStyle, b: CaptionStyle): boolean {
  return styleSchema.keyof().options.every((key) => a[key] === b[key]);
}
