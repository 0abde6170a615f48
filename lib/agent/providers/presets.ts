export interface Preset {
  label: string;
  protocol: "openai" | "anthropic" | "gemini";
  address: string;
  needsKey: boolean;
  /** What its models can be counted on to hold. A local server may cut a longer prompt without a word. */
  contextTokens: number;
}

export const PRESETS = {
  ollama: {
    label: "Ollama",
    protocol: "openai",
    address: "http://localhost:11434/v1",
    needsKey: false,
    contextTokens: 4096,
  },
  lmstudio: {
    label: "LM Studio",
    protocol: "openai",
    address: "http://localhost:1234/v1",
    needsKey: false,
    contextTokens: 4096,
  },
  openai: {
    label: "OpenAI",
    protocol: "openai",
    address: "https://api.openai.com/v1",
    needsKey: true,
    contextTokens: 128_000,
  },
  openrouter: {
    label: "OpenRouter",
    protocol: "openai",
    address: "https://openrouter.ai/api/v1",
    needsKey: true,
    contextTokens: 32_000,
  },
  anthropic: {
    label: "Anthropic",
    protocol: "anthropic",
    address: "https://api.anthropic.com/v1",
    needsKey: true,
    contextTokens: 128_000,
  },
  gemini: {
    label: "Gemini",
    protocol: "gemini",
    address: "https://generativelanguage.googleapis.com/v1beta",
    needsKey: true,
    contextTokens: 128_000,
  },
  custom: {
    label: "Another OpenAI-compatible server",
    protocol: "openai",
    address: "",
    needsKey: false,
    contextTokens: 4096,
  },
} satisfies Record<string, Preset>;

export type ProviderId = keyof typeof PRESETS;
export const PROVIDER_IDS = Object.keys(PRESETS) as ProviderId[];

/** Anthropic answers a browser only when it says that it is one. */
export const ANTHROPIC_BROWSER_HEADER = { "anthropic-dangerous-direct-browser-access": "true" };
