import type { ConformerOperators } from "@/lib/inference/conformer-operators";
import type { Pool } from "@/lib/inference/cpu/pool";
import type { Backend } from "@/lib/inference/operators";
import type { StoredTensors } from "@/lib/inference/stored-tensor";
import { LISTENER, type ModelId, type WhisperId } from "@/lib/models/catalogue";
import { assembleModel as assembleParakeet } from "./parakeet/model";
import { Parakeet } from "./parakeet/parakeet";
import { Listener } from "./whisper/listener";
import { assembleModel as assembleWhisper } from "./whisper/model";
import { TUNING } from "./whisper/tuning";
import { Whisper } from "./whisper/whisper";

export interface ModelStore {
  has(id: ModelId): Promise<boolean>;
  read(id: ModelId): Promise<{ files: ReadonlyMap<string, Blob>; tensors: StoredTensors }>;
}

/** A worker's models, on one pool of threads. Each is loaded when it is first needed, and stays. */
export class Models {
  private readonly loaded = new Map<string, Promise<unknown>>();

  constructor(
    readonly store: ModelStore,
    private readonly pool: Pool,
    private readonly startGpu?: (tensors: StoredTensors) => Backend<ConformerOperators>,
  ) {}

  parakeet(): Promise<Parakeet> {
    return this.once("parakeet", async () =>
      Parakeet.load(await this.assemble("parakeet", assembleParakeet), this.pool, this.startGpu),
    );
  }

  whisper(id: WhisperId): Promise<Whisper> {
    return this.once(id, async () => {
      const model = await this.assemble(id, assembleWhisper);
      return new Whisper(model, TUNING[id], this.pool, this.startGpu?.(model.tensors));
    });
  }

  /** It is too small to gain from the GPU. */
  listener(): Promise<Listener> {
    return this.once(
      "listener",
      async () =>
        new Listener(new Whisper(await this.assemble(LISTENER, assembleWhisper), TUNING[LISTENER], this.pool)),
    );
  }

  private async assemble<Model>(
    id: ModelId,
    assemble: (read: (file: string) => Promise<string>, tensors: StoredTensors) => Promise<Model>,
  ): Promise<Model> {
    const { files, tensors } = await this.store.read(id);
    return assemble(async (name) => files.get(name)?.text() ?? "", tensors);
  }

  private once<Model>(key: string, load: () => Promise<Model>): Promise<Model> {
    const model = (this.loaded.get(key) as Promise<Model> | undefined) ?? load();
    this.loaded.set(key, model);
    // A model that was missing may be there next time.
    model.catch(() => this.loaded.delete(key));
    return model;
  }
}
