import { startPool } from "@/lib/inference/cpu/start-pool";
import { threadCount } from "@/lib/inference/threads";
import type { ModelId } from "@/lib/models/catalogue";
import { TUNING, withoutShortcuts } from "@/lib/speech/whisper/tuning";
import { Whisper } from "@/lib/speech/whisper/whisper";
import { type Precision, readCheckpoint } from "../support/whisper/checkpoint";
import { transcribeSamples } from "../support/whisper/transcribe-samples";

let whisper: Whisper;
let atOnce: number;

/** In int8 as shipped, or in float32 with every frame computed. */
export async function load(id: ModelId, precision: Precision): Promise<void> {
  const model = await readCheckpoint(id, precision, async (path) => (await fetch(path)).blob());
  const tuning = precision === "int8" ? TUNING[id] : withoutShortcuts(TUNING[id]);
  whisper = new Whisper(model, tuning, await startPool(threadCount()));
  atOnce = tuning.windowsAtOnce;
}

export async function transcribe(path: string) {
  return transcribeSamples(whisper, new Float32Array(await (await fetch(path)).arrayBuffer()), {}, atOnce);
}
