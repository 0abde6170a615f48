import type { StoredTensors } from "@/lib/inference/stored-tensor";

/** Encoder frames in a full window of 30 s. */
export const WINDOW_FRAMES = 1500;
export const FRAMES_PER_SECOND = 50;
/** The width of an attention head, the same in every Whisper. */
export const HEAD_SIZE = 64;

/** The fields that we read from `config.json`. */
export interface ModelShape {
  d_model: number;
  encoder_layers: number;
  decoder_layers: number;
  num_mel_bins: number;
  max_target_positions: number;
}

/** The fields that we read from `generation_config.json`. */
export interface GenerationConfig {
  /** [layer, head] of the cross-attention heads that follow the audio. */
  alignment_heads: [number, number][];
  lang_to_id: Record<string, number>;
  task_to_id: Record<"transcribe" | "translate", number>;
  suppress_tokens: number[];
  decoder_start_token_id: number;
  prev_sot_token_id: number;
  no_timestamps_token_id: number;
  eos_token_id: number;
}

export interface WhisperModel {
  shape: ModelShape;
  generation: GenerationConfig;
  /** The contents of `tokenizer.json`. */
  tokenizer: object;
  /** As `convertTensor` lays them out. */
  tensors: StoredTensors;
}

export const JSON_FILES = ["config.json", "generation_config.json", "tokenizer.json"] as const;
export type JsonFile = (typeof JSON_FILES)[number];
export const WEIGHTS_FILE = "model.safetensors";

export async function assembleModel(
  read: (file: JsonFile) => Promise<string>,
  tensors: WhisperModel["tensors"],
): Promise<WhisperModel> {
  const [shape, generation, tokenizer] = await Promise.all(
    JSON_FILES.map(async (file) => JSON.parse(await read(file))),
  );
  return { shape, generation, tokenizer, tensors };
}
