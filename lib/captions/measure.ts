import type { TextLook } from "@/lib/timeline/snapshot";

type Face = Pick<TextLook, "fontFamily" | "bold">;

/** For one font, the width of a text in ems. */
export type Measurer = (face: Face) => (text: string) => number;

const REFERENCE_PIXELS = 100;

/** With the fallback that OpenCut gives its own canvas. */
export const cssFont = ({ fontFamily, bold }: Face, size: string): string =>
  `${bold ? "bold" : "normal"} ${size} "${fontFamily}", sans-serif`;

const measurers = new Map<string, (text: string) => number>();

/** Needs a browser. Widths are remembered, because captions are checked against the timeline after every edit. */
export const measureOnCanvas: Measurer = (face) => {
  const font = cssFont(face, `${REFERENCE_PIXELS}px`);
  let measure = measurers.get(font);
  if (!measure) {
    const context = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.font = font;
    const widths = new Map<string, number>();
    measure = (text) => {
      const width = widths.get(text) ?? context.measureText(text).width / REFERENCE_PIXELS;
      widths.set(text, width);
      return width;
    };
    measurers.set(font, measure);
  }
  return measure;
};
