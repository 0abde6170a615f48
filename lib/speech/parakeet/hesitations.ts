import { isFiller } from "@/lib/transcript/fillers";
import { indexOfLargest } from "./decoder";
import type { Step } from "./step";
import type { Token } from "./write";

/** A hesitation is at most this many tokens. */
const MOST_TOKENS = 3;
/** In frames: tokens must lie this far apart for one to fit between them. */
const LEAST_ROOM = 5;
/** It must be this likely, among words, on this many frames in a row. */
const SURE = 0.75;
const LEAST_FRAMES = 2;

export interface Probe {
  pieces: readonly string[];
  language: string;
  frameCount: number;
  /** With no text before it. */
  stepAt(frame: number): Step;
  hasSound(frame: number): boolean;
}

/**
 * Parakeet leaves out some speakers' hesitations, but knows one when it is made to write a word there. This adds those
 * between the words that it wrote.
 */
export async function addHesitations(tokens: readonly Token[], probe: Probe): Promise<Token[]> {
  const words = tokens
    .map(({ text }) => text)
    .join("")
    .split(/(?= )/);
  const result: Token[] = [];
  let [word, from] = [Number(!tokens[0]?.text.startsWith(" ")), 0];
  for (const token of tokens.length > 0 ? [...tokens, undefined] : []) {
    if (!token || token.text.startsWith(" ")) {
      const to = token?.frame ?? probe.frameCount;
      const isBesideOne = [words[word - 1], words[word]].some((text) => text && isFiller(text, probe.language));
      const found = to - from >= LEAST_ROOM && !isBesideOne && (await findIn(from + 1, to - 1, probe));
      if (found) result.push(found);
      word++;
    }
    if (token) result.push(token);
    if (token && /[\p{L}\p{N}]/u.test(token.text)) from = token.frame;
  }
  return withCapitals(result, tokens);
}

async function findIn(from: number, to: number, probe: Probe): Promise<Token | undefined> {
  let run: Token[] = [];
  for (let frame = from; frame <= to; frame++) {
    const heard = frame < to && probe.hasSound(frame) ? await hesitationAt(frame, probe) : undefined;
    if (heard) run.push(heard);
    else if (run.length < LEAST_FRAMES) run = [];
    else return { ...(run[0] as Token), duration: run.length };
  }
  return undefined;
}

async function hesitationAt(frame: number, { pieces, language, stepAt }: Probe): Promise<Token | undefined> {
  let [step, text, score] = [stepAt(frame), "", 0];
  for (let count = 0; count < MOST_TOKENS && !step.isPastEnd; count++) {
    // Without the blank.
    const scores = (await step.scores()).subarray(0, -1);
    const token = indexOfLargest(scores);
    const best = scores[token] as number;
    score -= Math.log(scores.reduce((sum, other) => (other > best - 8 ? sum + Math.exp(other - best) : sum), 0));
    text += pieces[token];
    if (Math.exp(score) < SURE || !/^ \p{L}{1,4}$/u.test(text)) return undefined;
    if (isFiller(text, language)) return { token, frame, duration: 1, score, text: text.toLowerCase() };
    step = (await step.take(token)).next;
  }
  return undefined;
}

/** One that was added before a sentence has a capital and a stop of its own, so that cutting it changes no other word. */
function withCapitals(all: Token[], written: readonly Token[]): Token[] {
  return all.map((token, index) => {
    const opensSentence = /[.!?]$/.test(all[index - 1]?.text ?? ".");
    if (written.includes(token) || !opensSentence) return token;
    return { ...token, text: ` ${token.text.charAt(1).toUpperCase()}${token.text.slice(2)}.` };
  });
}
