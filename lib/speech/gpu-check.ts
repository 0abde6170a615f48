import { diffArrays } from "diff";
import type { Word } from "@/lib/transcript/word";

/** Names the machine's graphics hardware. Nothing when there is none, or only an adapter that the processor imitates. */
export async function findGpu(): Promise<string | undefined> {
  const info = (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }))?.info;
  if (!info || info.isFallbackAdapter) return undefined;
  const name = [info.vendor, info.architecture, info.device, info.description].join(" ");
  return /swiftshader|llvmpipe|lavapipe|basic render/i.test(name) ? undefined : name;
}

/** One back end's work on the window that both are given. */
export interface Trial {
  words: Word[];
  seconds: number;
}

/** Fewer words than this prove nothing. */
export const LEAST_TRIAL_WORDS = 10;
/** The two round differently, so a doubtful word may differ. */
const LEAST_AGREEMENT = 0.85;
const LEAST_SPEED_UP = 1.2;

export function isRightAndFaster(gpu: Trial, cpu: Trial): boolean {
  const comparator = (a: Word, b: Word) =>
    a.text.localeCompare(b.text, "en", { sensitivity: "base", ignorePunctuation: true }) === 0 &&
    Math.abs(a.start - b.start) <= 0.2;
  const agreed = diffArrays(cpu.words, gpu.words, { comparator }).reduce(
    (sum, { added, removed, count }) => sum + (added || removed ? 0 : count),
    0,
  );
  const right = agreed >= LEAST_AGREEMENT * Math.max(cpu.words.length, gpu.words.length);
  return right && gpu.seconds * LEAST_SPEED_UP < cpu.seconds;
}
