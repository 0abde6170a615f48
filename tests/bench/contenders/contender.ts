import type { BrowserContext } from "playwright";
import type { Recording } from "../speech-folder";

/** One way to transcribe, with its model loaded and run once. */
export interface Contender {
  transcribe(recording: Recording): Promise<string>;
  /** For one that has a browser of its own. */
  context?: BrowserContext;
  /** For one that runs outside the browser: the most memory that it has held. */
  peakMegabytes?(): number;
  close(): Promise<void>;
}
