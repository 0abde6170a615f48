import { type Canvas, FULL_HEIGHT_SIZE, LINE_HEIGHT, PADDING_SIZE } from "@/lib/captions/layout";
import { cssFont } from "@/lib/captions/measure";
import type { TextLook } from "@/lib/timeline/snapshot";

interface Props {
  content: string;
  look: TextLook;
  canvas: Canvas;
  /** The size of the font, as a CSS length. Everything else follows from it. */
  size: string;
}

/** A text clip, drawn by the rules that OpenCut draws it by. */
export function CaptionText({ content, look, canvas, size }: Props) {
  const { box, color } = look;
  const toEms = (padding: number) => (padding * FULL_HEIGHT_SIZE) / PADDING_SIZE / canvas.height;
  const height = content.split("\n").length * LINE_HEIGHT + 2 * toEms(box?.paddingY ?? 0);
  return (
    <span
      style={{
        display: "block",
        whiteSpace: "pre",
        textAlign: "center",
        font: cssFont(look, `${size}/${LINE_HEIGHT}`),
        color,
        ...(box && {
          backgroundColor: box.color,
          padding: `${toEms(box.paddingY)}em ${toEms(box.paddingX)}em`,
          borderRadius: `${(height * box.cornerRadius) / 200}em`,
        }),
      }}
    >
      {content}
    </span>
  );
}
