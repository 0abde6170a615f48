import type { TextLook, TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { Measurer } from "./measure";
import type { CueRules } from "./rules";
import { type CaptionStyle, PRESETS } from "./style";

export type Canvas = TimelineSnapshot["canvas"];

/** OpenCut's units: a font of size 90 is as high as the canvas, and padding is in pixels at size 15. */
export const FULL_HEIGHT_SIZE = 90;
export const PADDING_SIZE = 15;
export const LINE_HEIGHT = 1.2;

/** In ems. */
const BOX = { paddingX: 0.4, paddingY: 0.18, radius: 0.24 };

/** Shares of the canvas. TikTok, Reels and Shorts put tabs above, buttons at the right and the description below. */
export function safeMargins({ width, height }: Canvas): { top: number; bottom: number; side: number } {
  return height > width * 1.4 ? { top: 0.14, bottom: 0.25, side: 0.13 } : { top: 0.06, bottom: 0.06, side: 0.07 };
}

/** A style on one canvas. */
export interface Layout {
  rules: CueRules;
  /** The height in pixels of its tallest caption. */
  height: number;
  fits(content: string): boolean;
  /** Text too large for the safe area, such as one very long word, is made smaller until it fits. */
  lookOf(content: string): TextLook;
}

/** `clearance` is the height in pixels of other captions at the same position, which these make way for. */
export function layOut(style: CaptionStyle, canvas: Canvas, measurer: Measurer, clearance = 0): Layout {
  const preset = PRESETS[style.preset];
  const face = { fontFamily: style.font, bold: preset.bold };
  const measure = measurer(face);
  const margins = safeMargins(canvas);
  const room = {
    width: canvas.width * (1 - 2 * margins.side),
    height: canvas.height * (1 - margins.top - margins.bottom),
  };
  const pixels = (Math.min(canvas.width, canvas.height) * preset.scale * style.size) / 100;
  const padding = style.background ? BOX : { paddingX: 0, paddingY: 0 };
  const lineEms = room.width / pixels - 2 * padding.paddingX;
  const emsHigh = (lines: number) => lines * LINE_HEIGHT + 2 * padding.paddingY;

  function fitted(content: string): number {
    const lines = content.split("\n");
    const emsWide = Math.max(...lines.map(measure)) + 2 * padding.paddingX;
    return Math.min(pixels, room.width / emsWide, room.height / emsHigh(lines.length));
  }

  return {
    rules: { ...preset.rules, words: style.words || Infinity, width: (text) => measure(text) / lineEms },
    height: pixels * emsHigh(style.words === 1 ? 1 : preset.rules.lines),
    fits: (content) => fitted(content) === pixels,
    lookOf(content) {
      const fontSize = Math.floor((100 * fitted(content) * FULL_HEIGHT_SIZE) / canvas.height) / 100;
      const ems = emsHigh(content.split("\n").length);
      const height = (ems * fontSize * canvas.height) / FULL_HEIGHT_SIZE;
      const slack = room.height - height;
      const place = (slack * style.position) / 100 + (style.position < 50 ? clearance : -clearance);
      const top = canvas.height * margins.top + Math.min(slack, Math.max(0, place));
      const toPadding = (size: number) => Math.round((size * canvas.height * PADDING_SIZE) / FULL_HEIGHT_SIZE);
      return {
        ...face,
        fontSize,
        color: style.color,
        x: 0,
        y: Math.round(top + height / 2 - canvas.height / 2) || 0,
        box: style.background
          ? {
              color: style.background + preset.opacity,
              paddingX: toPadding(BOX.paddingX),
              paddingY: toPadding(BOX.paddingY),
              // In percent of half the box's height.
              cornerRadius: Math.round((200 * BOX.radius) / ems),
            }
          : null,
      };
    },
  };
}

/** A word as a style writes it. */
export function spell(text: string, language: string, style: CaptionStyle): string {
  if (!PRESETS[style.preset].capitals) return text;
  // Only these have capitals of their own, and the locale-aware call is far slower.
  return /^(tr|az|el|lt)$/.test(language) ? text.toLocaleUpperCase(language) : text.toUpperCase();
}
