import { clsx } from "clsx";
import { useId } from "react";
import { layOut, spell } from "@/lib/captions/layout";
import { measureOnCanvas } from "@/lib/captions/measure";
import { type CaptionStyle, changeStyle, PRESET_IDS, PRESETS } from "@/lib/captions/style";
import { CaptionText } from "./CaptionText";
import styles from "./PresetPicker.module.css";
import preview from "./Preview.module.css";

const CANVAS = { width: 1920, height: 1080 };

export function PresetPicker({ style, onChange }: { style: CaptionStyle; onChange(style: CaptionStyle): void }) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label="Style" className={styles.presets}>
      {PRESET_IDS.map((preset) => {
        const option = changeStyle(style, { preset });
        const content = spell(preset === "word" ? "Hey" : "Hi there", "en", option);
        const look = layOut(option, CANVAS, measureOnCanvas).lookOf(content);
        return (
          <label key={preset} className={styles.preset}>
            <input type="radio" name={name} checked={preset === style.preset} onChange={() => onChange(option)} />
            <span aria-hidden className={clsx(styles.sample, preview.backdrop)}>
              <CaptionText {...{ content, look }} canvas={CANVAS} size={preset === "word" ? "22cqw" : "15cqw"} />
            </span>
            {PRESETS[preset].label}
          </label>
        );
      })}
    </div>
  );
}
