import { useProject } from "@/components/shell/project-context";
import { type Canvas, FULL_HEIGHT_SIZE, safeMargins } from "@/lib/captions/layout";
import { measureOnCanvas } from "@/lib/captions/measure";
import { previewCaption, wordAt } from "@/lib/captions/preview";
import type { CaptionStyle } from "@/lib/captions/style";
import type { Word } from "@/lib/transcript/word";
import { CaptionText } from "./CaptionText";
import styles from "./Preview.module.css";

const percent = (share: number) => `${share * 100}%`;

/** The project's canvas, with the caption at the playhead. */
export function Preview({ style, canvas, words }: { style: CaptionStyle; canvas: Canvas; words: readonly Word[] }) {
  const index = useProject(({ playback }) => wordAt(words, playback.time));
  const { content, look } = previewCaption(words, index, { style, canvas, measurer: measureOnCanvas });
  const { top, bottom, side } = safeMargins(canvas);
  const ratio = canvas.width / canvas.height;
  return (
    <div className={styles.stage}>
      <div
        role="img"
        aria-label={`Preview: ${content}`}
        className={styles.canvas}
        style={{ aspectRatio: ratio, width: `min(100%, ${(ratio < 1 ? 260 : 210) * ratio}px)` }}
      >
        <div className={styles.safe} style={{ inset: [top, side, bottom].map(percent).join(" ") }} />
        <div className={styles.caption} style={{ top: percent(0.5 + look.y / canvas.height) }}>
          <CaptionText {...{ content, look, canvas }} size={`${(100 * look.fontSize) / FULL_HEIGHT_SIZE}cqh`} />
        </div>
      </div>
    </div>
  );
}
