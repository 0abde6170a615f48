import { Checkbox, Field, Input, Select } from "@/components/ui/Field";
import { type CaptionStyle, FONTS, MAX_WORDS, PRESETS, SIZE_RANGE } from "@/lib/captions/style";
import { count } from "@/lib/results/wording";
import styles from "./StyleControls.module.css";

const WORD_COUNTS = Array.from({ length: MAX_WORDS + 1 }, (_, words) => words);

const describePosition = (position: number) =>
  ({ 0: "Top", 50: "Middle", 100: "Bottom" })[position] ?? `${position}% down`;

export function StyleControls({ style, onChange }: { style: CaptionStyle; onChange(style: CaptionStyle): void }) {
  const change = (changes: Partial<CaptionStyle>) => onChange({ ...style, ...changes });
  const { background } = style;
  const defaultBox = PRESETS[style.preset].defaults.background ?? "#000000";
  return (
    <div className={styles.controls}>
      <Field label="Font">
        <Select value={style.font} onChange={({ target }) => change({ font: FONTS[target.selectedIndex] })}>
          {FONTS.map((font) => (
            <option key={font}>{font}</option>
          ))}
        </Select>
      </Field>
      <Field label="Words a caption">
        <Select value={style.words} onChange={({ target }) => change({ words: Number(target.value) })}>
          {WORD_COUNTS.map((words) => (
            <option key={words} value={words}>
              {words > 1 ? `Up to ${words}` : words ? count(words, "word") : "Automatic"}
            </option>
          ))}
        </Select>
      </Field>
      <Field label="Size" hint={`${style.size}%`}>
        <Input
          type="range"
          {...SIZE_RANGE}
          step={5}
          value={style.size}
          onChange={({ target }) => change({ size: target.valueAsNumber })}
        />
      </Field>
      <Field label="Position" hint={describePosition(style.position)}>
        <Input
          type="range"
          step={5}
          value={style.position}
          onChange={({ target }) => change({ position: target.valueAsNumber })}
        />
      </Field>
      <Field label="Text colour">
        <Input type="color" value={style.color} onChange={({ target }) => change({ color: target.value })} />
      </Field>
      <div className={styles.box}>
        <Checkbox
          checked={background !== null}
          onChange={({ target }) => change({ background: target.checked ? defaultBox : null })}
        >
          Box
        </Checkbox>
        <Input
          type="color"
          aria-label="Box colour"
          disabled={background === null}
          value={background ?? defaultBox}
          onChange={({ target }) => change({ background: target.value })}
        />
      </div>
    </div>
  );
}
