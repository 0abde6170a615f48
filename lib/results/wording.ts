import { formatClock } from "@/lib/transcript/clock";

/** In decimal units, as download sizes are given: "151 MB", "1.6 GB". */
export function formatBytes(bytes: number): string {
  if (bytes >= 999.5e6) return `${(bytes / 1e9).toFixed(1)} GB`;
  return bytes >= 999.5e3 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`;
}

/** A rough length: "40 s", "3 min", "1 h 20 min". */
export function formatDuration(seconds: number): string {
  if (seconds < 59.5) return `${Math.max(1, Math.round(seconds))} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** "1 word", "1,200 words". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? singular : plural}`;
}

/** "4.2 s", or "3:07" from a minute on: a cut is often shorter than a second. */
export const formatLength = (seconds: number): string =>
  seconds < 59.95 ? `${seconds.toFixed(1)} s` : formatClock(Math.round(seconds)).replace(/^0/, "");

/** In quotation marks, and shortened when it is long. */
export const inQuotes = (text: string): string =>
  `“${text.length > 60 ? `${text.slice(0, 59).toWellFormed()}…` : text}”`;

/** "Ada, Ben, and Cy". */
export const listOf = (items: readonly string[]): string => new Intl.ListFormat("en").format(items);
