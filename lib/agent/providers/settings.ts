import { z } from "zod";
import { readKey } from "@/lib/storage/keys";
import { defineSettings } from "@/lib/storage/settings";
import { PRESETS, PROVIDER_IDS, type ProviderId } from "./presets";

export const KEY_PURPOSE = "language-model";
export const MIN_CONTEXT_TOKENS = 4096;

export const languageModelSettings = defineSettings(
  "language-model",
  z.object({
    /** Set only by the button under the notice of what will be sent, and to whom. */
    enabled: z.boolean().default(false),
    provider: z.enum(PROVIDER_IDS).default("ollama"),
    address: z.url({ protocol: /^https?$/, error: "Give an http or https address." }).default(PRESETS.ollama.address),
    model: z.string().default(""),
    contextTokens: z
      .int("Give the context size as a whole number.")
      .min(MIN_CONTEXT_TOKENS, `The context must hold at least ${MIN_CONTEXT_TOKENS} tokens.`)
      .default(PRESETS.ollama.contextTokens),
  }),
);

/** All that is needed to reach a language model. It holds the key, so it is never stored or shown whole. */
export interface Connection {
  provider: ProviderId;
  address: string;
  model: string;
  contextTokens: number;
  key: string;
}

export async function loadConnection(): Promise<Connection | undefined> {
  const { enabled, ...chosen } = await languageModelSettings.read();
  return enabled ? { ...chosen, key: (await readKey(KEY_PURPOSE, chosen.address)) ?? "" } : undefined;
}
