import { formatClock, parseClock } from "@/lib/transcript/clock";

export interface Chapter {
  /** In seconds. */
  time: number;
  title: string;
}

/** YouTube shows chapters only when the first is at 00:00, there are three or more, and each lasts ten seconds. */
export const MIN_CHAPTERS = 3;
export const MIN_CHAPTER_SECONDS = 10;

export interface FittedChapters {
  chapters: Chapter[];
  /** Those that broke a rule: too close to another or to the end, or past it. */
  dropped: Chapter[];
}

/** Puts chapters in order, on whole seconds, and leaves out the ones that would make YouTube ignore them all. */
export function fitChapters(wanted: readonly Chapter[], duration: number): FittedChapters {
  const fitted: FittedChapters = { chapters: [], dropped: [] };
  for (const { time, title } of wanted.toSorted((a, b) => a.time - b.time)) {
    // YouTube refuses a description with angle brackets in it.
    const tidy = title.replaceAll("<", "‹").replaceAll(">", "›").replace(/\s+/g, " ").trim();
    const previous = fitted.chapters.at(-1);
    const start = previous ? Math.floor(time) : 0;
    const room = Math.min(start - (previous?.time ?? -Infinity), duration - Math.floor(time));
    if (tidy && room >= MIN_CHAPTER_SECONDS) fitted.chapters.push({ time: start, title: tidy });
    else fitted.dropped.push({ time, title: tidy });
  }
  return fitted;
}

export function formatChapters(chapters: readonly Chapter[]): string {
  return chapters.map(({ time, title }) => `${formatClock(time)} ${title}`).join("\n");
}

const CHAPTER_LINE = /^[\s*•#-]*(?:\d+[.)]\s+)?[*[(]*(\d+(?::\d\d){1,2})[\])*]*[\s:|–—-]*(.*?)[\s*]*$/;

/** Reads lines such as "1:30 Title", also inside the lists and brackets that models and people put them in. */
export function parseChapters(text: string): Chapter[] {
  return text.split(/\n|[,;]\s*(?=\d+:\d\d\s)/).flatMap((line) => {
    const [, clock = "", title] = CHAPTER_LINE.exec(line) ?? [];
    const time = parseClock(clock);
    return time !== undefined && title ? [{ time, title }] : [];
  });
}
