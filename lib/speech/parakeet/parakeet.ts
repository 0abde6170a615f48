import type { ConformerOperators } from "@/lib/inference/conformer-operators";
import { CpuBackend } from "@/lib/inference/cpu/cpu-backend";
import type { Pool } from "@/lib/inference/cpu/pool";
import type { Backend, Rows } from "@/lib/inference/operators";
import type { StoredTensors } from "@/lib/inference/stored-tensor";
import { Decoder, type TextState } from "./decoder";
import { deriveTensors } from "./derived";
import { Encoder } from "./encoder";
import { featuresOf, featureTensors } from "./features";
import { addHesitations, type Probe } from "./hesitations";
import type { ParakeetModel } from "./model";
import { scriptBias } from "./scripts";
import { readLater, Step } from "./step";
import { type Token, Writer } from "./write";

export interface WriteOptions {
  /** Keeps the text to this language's script. */
  language?: string;
  terms: readonly string[];
}

/** A loaded model: sound in, tokens out, with no judgement of them. */
export class Parakeet {
  private readonly decoder: Decoder;
  private readonly noText: () => Promise<TextState>;

  private constructor(
    private readonly model: ParakeetModel,
    private readonly cpu: CpuBackend,
    private readonly encoder: Encoder,
  ) {
    this.decoder = new Decoder(model.config, cpu);
    this.noText = readLater(this.decoder);
  }

  /** The encoder runs on the GPU if there is a way to start it. Most weights are read as they are needed. */
  static async load(
    model: ParakeetModel,
    pool: Pool,
    startGpu?: (tensors: StoredTensors) => Backend<ConformerOperators>,
  ): Promise<Parakeet> {
    const tensors = new Map([...model.tensors, ...featureTensors(model.config.encoder_config.num_mel_bins)]);
    const cpu = new CpuBackend(pool, tensors);
    for (const [name, tensor] of await deriveTensors(model, cpu)) tensors.set(name, tensor);
    return new Parakeet(model, cpu, new Encoder(model.config, startGpu?.(tensors) ?? cpu));
  }

  async encode(samples: Float32Array): Promise<Rows<Float32Array>> {
    return this.encoder.encode(await featuresOf(this.cpu, samples));
  }

  write(frames: Rows<Float32Array>, { language, terms }: WriteOptions): Promise<Token[]> {
    return new Writer(this.model, terms).write(this.stepAt(frames, 0, language));
  }

  /** The tokens, with the hesitations that were left out between them. */
  addHesitations(frames: Rows<Float32Array>, tokens: Token[], language: string, hasSound: Probe["hasSound"]) {
    const stepAt = (frame: number) => this.stepAt(frames, frame);
    const frameCount = frames.data.length / frames.width;
    return addHesitations(tokens, { pieces: this.model.pieces, language, frameCount, stepAt, hasSound });
  }

  private stepAt(frames: Rows<Float32Array>, frame: number, language?: string): Step {
    const { model, decoder } = this;
    return new Step(
      { config: model.config, decoder, frames, bias: scriptBias(model.pieces, language) },
      this.noText,
      frame,
    );
  }
}
