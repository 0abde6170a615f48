import { count, formatLength } from "@/lib/results/wording";
import { rangeOf, type Script, type Span, tokensOf } from "@/lib/timeline/script";
import { isWord, type Token } from "@/lib/timeline/tokens";

/** A word's text, or such as "Pause, 1.2 s". */
export const nameOf = (token: Token): string =>
  isWord(token)
    ? token.text
    : `${token.kind === "pause" ? "Pause" : "Sound"}, ${formatLength(token.end - token.start)}`;

export function lengthOf(tokens: readonly Token[]): string {
  const { start, end } = rangeOf(tokens);
  return formatLength(end - start);
}

/** Such as "12 words, 4.2 s". */
export function describeTokens(tokens: readonly Token[]): string {
  const [only] = tokens;
  const words = tokens.filter(isWord).length;
  if (only && tokens.length === 1 && words === 0) return nameOf(only);
  return `${words > 0 ? count(words, "word") : "No words"}, ${lengthOf(tokens)}`;
}

export const describeSpan = (script: Script, span: Span): string => describeTokens(tokensOf(script, span));
