import type { Word } from "@/lib/transcript/word";

/** A word as the timeline plays it: `start` and `end` are timeline seconds, inside its clip. */
export interface TimelineWord extends Word {
  /** In seconds of the asset, for the whole word. */
  sourceStart: number;
  sourceEnd: number;
  assetId: string;
  clipId: string;
  trackId: string;
  /** The name of whoever says it. */
  speaker: string;
}
