import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Float16Array } from "@petamoriken/float16";
import { MODELS, type ModelInfo } from "@/lib/models/catalogue";
import { digestOf } from "@/lib/models/download";
import { LANGUAGES } from "@/lib/speech/languages";
import { cachedHubFile } from "@/scripts/lib/model-mirror";

const WIDTH = 64;
/** " Hello" and " world" in Whisper's vocabulary. */
const SENTENCE = [2425, 1002];
const [END, START, CANTONESE] = [50257, 50258, 50358];

/**
 * A checkpoint in large-v3-turbo's form (float16, 128 bands, 32 + 4 layers, one more language, later task tokens),
 * but narrow. Its layers are zero and its positions point at chosen tokens, so it hears Cantonese and says "Hello world".
 */
export async function generateTurbo(): Promise<{ info: ModelInfo; files: Record<string, Buffer> }> {
  const tensors = new Map<string, { shape: number[]; values: Float16Array }>();
  const add = (name: string, shape: number[], fill = 0) => {
    const values = new Float16Array(shape.reduce((a, b) => a * b));
    tensors.set(name, { shape, values: fill ? values.fill(fill) : values });
    return values;
  };
  const linear = (name: string, ...shape: number[]) => {
    add(`${name}.weight`, shape, shape.length === 1 ? 1 : 0);
    if (!name.endsWith("k_proj")) add(`${name}.bias`, [shape[0]]);
  };
  linear("encoder.conv1", WIDTH, 128, 3);
  linear("encoder.conv2", WIDTH, WIDTH, 3);
  add("encoder.embed_positions.weight", [1500, WIDTH]);
  for (const [half, layers, attentions] of [
    ["encoder", 32, ["self_attn"]],
    ["decoder", 4, ["self_attn", "encoder_attn"]],
  ] as const) {
    linear(`${half}.layer_norm`, WIDTH);
    for (let index = 0; index < layers; index++) {
      const layer = `${half}.layers.${index}`;
      for (const attention of attentions) {
        linear(`${layer}.${attention}_layer_norm`, WIDTH);
        for (const part of ["q", "k", "v", "out"]) linear(`${layer}.${attention}.${part}_proj`, WIDTH, WIDTH);
      }
      linear(`${layer}.final_layer_norm`, WIDTH);
      linear(`${layer}.fc1`, 4 * WIDTH, WIDTH);
      linear(`${layer}.fc2`, WIDTH, 4 * WIDTH);
    }
  }
  const embedding = add("decoder.embed_tokens.weight", [51866, WIDTH]);
  const positions = add("decoder.embed_positions.weight", [448, WIDTH]);
  for (const [position, token] of [CANTONESE, undefined, undefined, ...SENTENCE, END].entries()) {
    if (token === undefined) continue;
    embedding[token * WIDTH + position] = 4;
    positions[position * WIDTH + position] = 100;
  }

  let offset = 0;
  const entries = [...tensors].map(([name, { shape, values }]) => {
    offset += values.byteLength;
    return [`model.${name}`, { dtype: "F16", shape, data_offsets: [offset - values.byteLength, offset] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const bytes = [...tensors].map(([name, { values }]) => [name, Buffer.from(values.buffer)] as const);
  const { repository, revision } = MODELS["whisper-tiny"];
  const json = {
    "config.json": Buffer.from(
      JSON.stringify({
        d_model: WIDTH,
        encoder_layers: 32,
        decoder_layers: 4,
        num_mel_bins: 128,
        max_target_positions: 448,
      }),
    ),
    "generation_config.json": Buffer.from(
      JSON.stringify({
        alignment_heads: [[3, 0]],
        lang_to_id: Object.fromEntries(LANGUAGES.map((code, index) => [`<|${code}|>`, START + 1 + index])),
        task_to_id: { translate: 50359, transcribe: 50360 },
        suppress_tokens: [],
        decoder_start_token_id: START,
        prev_sot_token_id: 50362,
        no_timestamps_token_id: 50364,
        eos_token_id: END,
      }),
    ),
    "tokenizer.json": await readFile(await cachedHubFile(`/${repository}/resolve/${revision}/tokenizer.json`)),
  };
  const size = new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer);
  const weights = Buffer.concat([size, header, ...bytes.map(([, data]) => data)]);
  const hashed = [...bytes, ...Object.entries(json)].map(async ([name, data]) => ({
    name,
    hash: new Uint8Array(await crypto.subtle.digest("SHA-256", data)),
  }));
  const digest = await digestOf(await Promise.all(hashed));
  const pin = (data: Buffer) => ({ bytes: data.length, sha256: createHash("sha256").update(data).digest("hex") });
  return {
    info: {
      ...MODELS["whisper-large-v3-turbo"],
      downloadBytes: weights.length,
      files: Object.entries(json).map(([name, data]) => ({ name, ...pin(data) })),
      checkpoint: { family: "whisper", header: pin(Buffer.concat([size, header])), digest },
    },
    files: { ...json, "model.safetensors": weights },
  };
}
