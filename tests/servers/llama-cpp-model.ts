import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { SERVER_CACHE } from "./conda-server";

const REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct";

// Format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md
const ALIGNMENT = 32;
const TENSOR = { f32: 0, bf16: 30 };
const VALUE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, control: 3 };

/** From the checkpoint's names to llama.cpp's. */
const NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const whole = (value: number) => [u32(VALUE.uint32), u32(value)];
const float = (value: number) => [u32(VALUE.float32), Buffer.from(Float32Array.of(value).buffer)];
const string = (value: string) => [u32(VALUE.string), text(value)];
const array = (type: number, items: Buffer[]) => [u32(VALUE.array), u32(type), u64(items.length), Buffer.concat(items)];

/** SmolLM2 in llama.cpp's file format, written once from its publisher's checkpoint. */
export async function llamaCppModel(): Promise<string> {
  const path = join(SERVER_CACHE, "smollm2-135m-instruct.gguf");
  if (existsSync(path)) return path;
  const read = async (name: string) => readFile(await cachedHubFile(`/${REPOSITORY}/resolve/main/${name}`));
  const readJson = async (name: string) => JSON.parse(String(await read(name)));
  const config = await readJson("config.json");
  const { model, added_tokens } = await readJson("tokenizer.json");
  const tokens = Object.keys(model.vocab).sort((a, b) => model.vocab[a] - model.vocab[b]);
  const control = new Set(added_tokens.map(({ content }: { content: string }) => content));
  const merges: (string | string[])[] = model.merges;

  const metadata = Object.entries({
    "general.architecture": string("llama"),
    "llama.context_length": whole(config.max_position_embeddings),
    "llama.embedding_length": whole(config.hidden_size),
    "llama.feed_forward_length": whole(config.intermediate_size),
    "llama.block_count": whole(config.num_hidden_layers),
    "llama.attention.head_count": whole(config.num_attention_heads),
    "llama.attention.head_count_kv": whole(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": float(config.rms_norm_eps),
    "llama.rope.freq_base": float(config.rope_theta),
    "tokenizer.chat_template": string((await readJson("tokenizer_config.json")).chat_template),
    "tokenizer.ggml.model": string("gpt2"),
    "tokenizer.ggml.pre": string("smollm"),
    "tokenizer.ggml.tokens": array(VALUE.string, tokens.map(text)),
    "tokenizer.ggml.token_type": array(
      VALUE.int32,
      tokens.map((token) => u32(control.has(token) ? TOKEN.control : TOKEN.normal)),
    ),
    "tokenizer.ggml.merges": array(
      VALUE.string,
      merges.map((merge) => text([merge].flat().join(" "))),
    ),
    "tokenizer.ggml.bos_token_id": whole(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": whole(config.eos_token_id),
  });

  const checkpoint = await read("model.safetensors");
  const dataStart = 8 + Number(checkpoint.readBigUint64LE());
  const { __metadata__, ...entries } = JSON.parse(checkpoint.toString("utf8", 8, dataStart));
  const [descriptions, tensors]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const [name, { shape, data_offsets }] of Object.entries<{ shape: number[]; data_offsets: number[] }>(entries)) {
    const [, layer, part = ""] = /(?:\.(\d+)\..*?)?(\w+)\.weight$/.exec(name) ?? [];
    let bytes: Buffer = checkpoint.subarray(dataStart).subarray(...data_offsets);
    if (/[qk]_proj/.test(part))
      bytes = interleave(bytes, config.hidden_size * 2, config.hidden_size / config.num_attention_heads);
    const isVector = shape.length === 1;
    const stored = padded(isVector ? widen(bytes) : bytes);
    const label = text(`${layer ? `blk.${layer}.` : ""}${NAMES[part]}.weight`);
    descriptions.push(label, u32(shape.length), ...shape.toReversed().map(u64));
    descriptions.push(u32(isVector ? TENSOR.f32 : TENSOR.bf16), u64(offset));
    tensors.push(stored);
    offset += stored.length;
  }

  const counts = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(metadata.length)];
  const head = Buffer.concat([
    ...counts,
    ...metadata.flatMap(([key, value]) => [text(key), ...value]),
    ...descriptions,
  ]);
  await mkdir(SERVER_CACHE, { recursive: true });
  await writeFile(`${path}.partial`, [padded(head), ...tensors]);
  await rename(`${path}.partial`, path);
  return path;
}

/** The checkpoint rotates the two halves of a head against each other, and llama.cpp neighbouring rows. */
function interleave(bytes: Buffer, rowBytes: number, headRows: number): Buffer {
  const rows = Array.from({ length: bytes.length / rowBytes }, (_, row) => {
    const inHead = row % headRows;
    const from = row - inHead + (inHead >> 1) + ((inHead % 2) * headRows) / 2;
    return bytes.subarray(from * rowBytes, (from + 1) * rowBytes);
  });
  return Buffer.concat(rows);
}

/** A bfloat16 is the upper half of a float32. */
function widen(bytes: Buffer): Buffer {
  return Buffer.from(
    Uint32Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readUInt16LE(at * 2) << 16).buffer,
  );
}
