import type { SpeechWindow } from "@/lib/audio/speech-window";
import { hasHesitation } from "@/lib/transcript/fillers";
import type { RecognizeOptions, WindowResult } from "./recognizer";

/** What the windows so far lead one to expect of the next. */
export interface WindowHistory {
  /** The language last spoken. */
  language?: string;
  /** Whether each of the last few windows had hesitations. */
  hesitations: boolean[];
}

export interface Answer extends WindowResult {
  /** The language last spoken in the window, if it had enough speech to tell. */
  language?: string;
}

const REMEMBERED_WINDOWS = 4;

/** After windows that mostly had hesitations, the next is read for them at once. */
export const isHesitant = ({ hesitations }: WindowHistory) =>
  hesitations.filter(Boolean).length > hesitations.length / 2;

/**
 * Keeps up to `atOnce` windows under way, and answers them in order. A window starts when the one `atOnce` before it is
 * answered, with the history up to that one, so the words do not depend on timing. The first goes alone, so that text
 * shows early, and so does each one until the language is known.
 */
export async function* inOrder(
  windows: AsyncIterable<SpeechWindow>,
  options: Pick<RecognizeOptions, "language">,
  atOnce: number,
  transcribe: (window: SpeechWindow, history: WindowHistory) => Promise<Answer>,
): AsyncGenerator<WindowResult> {
  let history: WindowHistory = { language: options.language, hesitations: [] };
  const underWay: Promise<Answer>[] = [];
  const oldest = async () => {
    const { language = history.language, ...result } = await (underWay.shift() as Promise<Answer>);
    history = { language, hesitations: [...history.hesitations, hasHesitation(result)].slice(-REMEMBERED_WINDOWS) };
    return result;
  };

  for await (const window of windows) {
    const answer = transcribe(window, history);
    // Its failure is thrown when its turn comes.
    answer.catch(() => {});
    const room = history.language && history.hesitations.length > 0 ? atOnce : 1;
    if (underWay.push(answer) >= room) yield await oldest();
  }
  while (underWay.length > 0) yield await oldest();
}
