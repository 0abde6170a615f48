import type { StoredTensors } from "@/lib/inference/stored-tensor";

/** Encoder frames a second. */
export const FRAMES_PER_SECOND = 12.5;

/** The fields that we read from `config.json`. */
export interface ParakeetConfig {
  blank_token_id: number;
  decoder_hidden_size: number;
  num_decoder_layers: number;
  /** How many frames a step can move on. Their scores follow the tokens'. */
  durations: number[];
  max_symbols_per_step: number;
  encoder_config: { hidden_size: number; num_attention_heads: number; num_hidden_layers: number; num_mel_bins: number };
}

export interface ParakeetModel {
  config: ParakeetConfig;
  /** Each token's text. One that starts a word starts with a space, and a control token has none. */
  pieces: string[];
  /** As `convertTensor` lays them out. */
  tensors: StoredTensors;
}

export async function assembleModel(
  read: (file: "config.json" | "tokenizer.json") => Promise<string>,
  tensors: StoredTensors,
): Promise<ParakeetModel> {
  const vocabulary: Record<string, number> = JSON.parse(await read("tokenizer.json")).model.vocab;
  const pieces: string[] = [];
  for (const [text, token] of Object.entries(vocabulary)) {
    pieces[token] = /^<.+>$/.test(text) ? "" : text.replaceAll("▁", " ");
  }
  return { config: JSON.parse(await read("config.json")), pieces, tensors };
}
