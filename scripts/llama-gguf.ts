// Writes a SmolLM2 checkpoint as GGUF, as llama.cpp's convert_hf_to_gguf.py does, without needing Python or PyTorch.
// The format: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

import { appendFileSync, closeSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const NAMES = Object.entries({
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
});
const VALUE = { uint: 4, int: 5, float: 6, bool: 7, string: 8, array: 9 };
const TENSOR = { f32: 0, bf16: 30 };
const TOKEN = { normal: 1, control: 3 };

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const uint = (value: number) => [u32(VALUE.uint), u32(value)];
const float = (value: number) => [u32(VALUE.float), Buffer.from(Float32Array.of(value).buffer)];
const string = (value: string) => [u32(VALUE.string), text(value)];
const array = (type: number, items: Buffer[]) => [u32(VALUE.array), u32(type), u64(items.length), Buffer.concat(items)];
const padding = (bytes: number) => Buffer.alloc(-bytes & 31);

/** llama.cpp rotates neighbouring rows of a head together, and Transformers its two halves. */
function interleave(data: Buffer, rows: number, headSize: number): Buffer {
  const width = data.length / rows;
  return Buffer.concat(
    Array.from({ length: rows }, (_, row) => {
      const place = row % headSize;
      const from = row - place + (place % 2) * (headSize / 2) + (place >> 1);
      return data.subarray(from * width, (from + 1) * width);
    }),
  );
}

export function writeGguf(folder: string, output: string): void {
  const [config, tokenizer, chat] = ["config", "tokenizer", "tokenizer_config"].map((name) =>
    JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8")),
  );
  const headSize = config.hidden_size / config.num_attention_heads;
  const tokens = Object.entries<number>(tokenizer.model.vocab).sort((a, b) => a[1] - b[1]);
  const special = new Set(tokenizer.added_tokens.map(({ id }: { id: number }) => id));
  const merges: (string | string[])[] = tokenizer.model.merges;
  const fields = Object.entries({
    "general.architecture": string("llama"),
    "llama.block_count": uint(config.num_hidden_layers),
    "llama.context_length": uint(config.max_position_embeddings),
    "llama.embedding_length": uint(config.hidden_size),
    "llama.feed_forward_length": uint(config.intermediate_size),
    "llama.attention.head_count": uint(config.num_attention_heads),
    "llama.attention.head_count_kv": uint(config.num_key_value_heads),
    "llama.attention.layer_norm_rms_epsilon": float(config.rms_norm_eps),
    "llama.rope.freq_base": float(config.rope_theta),
    "llama.rope.dimension_count": uint(headSize),
    "tokenizer.ggml.model": string("gpt2"),
    "tokenizer.ggml.pre": string("smollm"),
    "tokenizer.ggml.tokens": array(
      VALUE.string,
      tokens.map(([token]) => text(token)),
    ),
    "tokenizer.ggml.token_type": array(
      VALUE.int,
      tokens.map(([, id]) => u32(special.has(id) ? TOKEN.control : TOKEN.normal)),
    ),
    "tokenizer.ggml.merges": array(
      VALUE.string,
      merges.map((pair) => text([pair].flat().join(" "))),
    ),
    "tokenizer.ggml.bos_token_id": uint(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": uint(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": [u32(VALUE.bool), Buffer.of(0)],
    "tokenizer.chat_template": string(chat.chat_template),
  });

  const file = openSync(join(folder, "model.safetensors"), "r");
  const stored = (from: number, to: number): Buffer => {
    const bytes = Buffer.allocUnsafe(to - from);
    readSync(file, bytes, 0, bytes.length, from);
    return bytes;
  };
  const start = 8 + Number(stored(0, 8).readBigUInt64LE());
  const { __metadata__, ...entries } = JSON.parse(stored(8, start).toString());
  let offset = 0;
  const tensors = Object.entries<{ dtype: string; shape: number[]; data_offsets: [number, number] }>(entries).map(
    ([name, { dtype, shape, data_offsets }]) => {
      if (dtype !== "BF16") throw new Error(`${name} is ${dtype}. Give a checkpoint in BF16.`);
      let data = stored(start + data_offsets[0], start + data_offsets[1]);
      if (/[qk]_proj/.test(name)) data = interleave(data, shape[0]!, headSize);
      const isNorm = shape.length === 1;
      if (isNorm)
        data = Buffer.from(Uint32Array.from({ length: shape[0]! }, (_, i) => data.readUInt16LE(2 * i) << 16).buffer);
      const renamed = NAMES.reduce((own, [from, to]) => own.replace(from, to), name);
      const info = [
        text(renamed),
        u32(shape.length),
        ...shape.toReversed().map(u64),
        u32(isNorm ? TENSOR.f32 : TENSOR.bf16),
        u64(offset),
      ];
      offset += data.length + padding(data.length).length;
      return { info, data };
    },
  );
  closeSync(file);
  const header = Buffer.concat([
    ...[Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(fields.length)],
    ...fields.flatMap(([key, value]) => [text(key), ...value]),
    ...tensors.flatMap(({ info }) => info),
  ]);
  writeFileSync(output, "");
  for (const part of [header, ...tensors.map(({ data }) => data)])
    for (const bytes of [part, padding(part.length)]) appendFileSync(output, bytes);
}
