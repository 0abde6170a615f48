import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { MODELS } from "@/lib/models/catalogue";
import { parseHeader } from "@/lib/models/safetensors";
import { melFilters } from "@/lib/speech/spectrogram";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { condaProgram, SERVER_CACHE } from "./conda-server";

export const whisperCpp = (program: string) => condaProgram("whisper.cpp=1.8.3", program);

const [F32, F16] = [0, 1];

/** From the parts of the checkpoint's names to OpenAI's original ones, which whisper.cpp uses. */
const PARTS: Record<string, string> = {
  layers: "blocks",
  self_attn: "attn",
  self_attn_layer_norm: "attn_ln",
  encoder_attn: "cross_attn",
  encoder_attn_layer_norm: "cross_attn_ln",
  q_proj: "query",
  k_proj: "key",
  v_proj: "value",
  out_proj: "out",
  fc1: "mlp.0",
  fc2: "mlp.2",
  final_layer_norm: "mlp_ln",
  embed_tokens: "token_embedding",
};

/** whisper-tiny in whisper.cpp's file format, written once from the checkpoint that the other tests use. */
export async function whisperCppModel(): Promise<string> {
  const path = join(SERVER_CACHE, "whisper-tiny.ggml");
  if (existsSync(path)) return path;
  const { repository, revision } = MODELS["whisper-tiny"];
  const read = async (name: string) => readFile(await cachedHubFile(`/${repository}/resolve/${revision}/${name}`));
  const config = JSON.parse(String(await read("config.json")));
  const vocabulary: Record<string, number> = JSON.parse(String(await read("tokenizer.json"))).model.vocab;
  const checkpoint = await read("model.safetensors");

  const tokens = Object.entries(vocabulary)
    .filter(([, id]) => id < config.eos_token_id)
    .sort((a, b) => a[1] - b[1])
    .map(([token]) => toBytes(token));
  const shareOf = melFilters(config.num_mel_bins);
  const filters = new Float32Array(config.num_mel_bins * 201).map((_, at) => shareOf(Math.floor(at / 201), at % 201));
  const parts: NodeJS.ArrayBufferView[] = [
    Buffer.from("ggml").reverse(),
    Int32Array.of(config.vocab_size),
    Int32Array.of(config.max_source_positions, config.d_model, config.encoder_attention_heads, config.encoder_layers),
    Int32Array.of(config.max_target_positions, config.d_model, config.decoder_attention_heads, config.decoder_layers),
    Int32Array.of(config.num_mel_bins, F16, config.num_mel_bins, filters.length / config.num_mel_bins),
    filters,
    Int32Array.of(tokens.length),
    Buffer.concat(tokens.flatMap((token) => [new Uint8Array(Int32Array.of(token.length).buffer), token])),
  ];
  for (const { name, shape, start, end } of parseHeader(checkpoint)) {
    const label = Buffer.from(originalName(name));
    const bits = new Uint32Array(new Uint8Array(checkpoint.subarray(start, end)).buffer);
    const isHalf = shape.length > 1 && !name.includes("embed_positions");
    const sizes = /conv\d\.bias/.test(name) ? [1, ...shape] : shape.toReversed();
    const head = Int32Array.of(sizes.length, label.length, isHalf ? F16 : F32, ...sizes);
    parts.push(head, label, isHalf ? new Uint16Array(bits.map(toHalf)) : bits);
  }

  await mkdir(SERVER_CACHE, { recursive: true });
  await writeFile(`${path}.f16`, parts);
  // conda-forge's build uses no modern vector instructions, and is three times as fast on 8-bit weights.
  await promisify(execFile)(await whisperCpp("whisper-quantize"), [`${path}.f16`, `${path}.partial`, "q8_0"]);
  await rm(`${path}.f16`);
  await rename(`${path}.partial`, path);
  return path;
}

function originalName(name: string): string {
  return name
    .replace(/\w+/g, (part) => PARTS[part] ?? part)
    .replace("embed_positions.weight", "positional_embedding")
    .replace("layer_norm", name.startsWith("encoder") ? "ln_post" : "ln");
}

const isPrintable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const UNPRINTABLE = Array.from({ length: 256 }, (_, byte) => byte).filter((byte) => !isPrintable(byte));

/** The tokenizer writes a printable byte as itself, and numbers the others from 256. */
function toBytes(token: string): Uint8Array {
  return Uint8Array.from(token, (character) => UNPRINTABLE[character.charCodeAt(0) - 256] ?? character.charCodeAt(0));
}

/** Node 20 has no Float16Array. Values too small for a normal half become zero. */
function toHalf(bits: number): number {
  const exponent = ((bits >>> 23) & 0xff) - 112;
  return exponent <= 0 ? 0 : ((bits >>> 16) & 0x8000) | ((exponent << 10) + (((bits & 0x7f_ffff) + 0x1000) >>> 13));
}
