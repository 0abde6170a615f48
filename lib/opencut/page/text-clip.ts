import type { TextClip } from "@/lib/timeline/plan";
import type { Element } from "./core";
import { type Shape, TEXT_DEFAULTS, textSettings, withSettings } from "./shapes";

function blankText(shape: Shape): Element {
  const times = { startTime: 0, duration: 0, trimStart: 0, trimEnd: 0 };
  return withSettings({ id: crypto.randomUUID(), type: "text", name: "Caption", ...times }, shape, TEXT_DEFAULTS);
}

/** A new text element, or an existing one with only the clip's settings changed. */
export function makeTextClip(clip: TextClip, shape: Shape, base = blankText(shape)): Element {
  const settings = textSettings(clip.content, clip.look);
  for (const [key, value] of Object.entries(settings)) {
    const expected = typeof TEXT_DEFAULTS[key as keyof typeof TEXT_DEFAULTS];
    const fits = typeof value === expected && (typeof value !== "number" || Number.isFinite(value));
    if (!fits || (key === "fontSize" && Number(value) <= 0)) throw new Error(`a text clip's ${key} would be ${value}`);
  }
  const { start, duration, note } = clip;
  return withSettings({ ...base, startTime: start, duration, ...(note && { scribe: note }) }, shape, settings);
}
