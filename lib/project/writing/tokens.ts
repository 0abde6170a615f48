const encoder = new TextEncoder();

/** On the high side: three bytes a token holds for Chinese, and English takes about four. */
export function estimateTokens(value: unknown): number {
  const json = JSON.stringify(value, (key, part) => (key === "providerOptions" ? undefined : part));
  return Math.ceil(encoder.encode(json).length / 3);
}

/** Fewer than in English prose, because times and names cost more. */
export const CHARACTERS_PER_TOKEN = 2;

/** What a line counts against a writer's `maxInputCharacters`: its length, or more in a script such as Chinese. */
export function inputSize(line: string): number {
  return Math.max(line.length + 1, estimateTokens(line) * CHARACTERS_PER_TOKEN);
}

export const TOO_LONG =
  "This does not fit in the model's context. Ask for less, or raise the context size in the settings.";
