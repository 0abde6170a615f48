import { startPool } from "@/lib/inference/cpu/start-pool";
import { threadCount } from "@/lib/inference/threads";
import { type ModelChoice, type ModelId, WHISPER_IDS } from "@/lib/models/catalogue";
import { Models } from "@/lib/speech/models";
import { Transcriber } from "@/lib/speech/transcriber";
import { TUNING, withoutShortcuts } from "@/lib/speech/whisper/tuning";
import { windowsAtOnce } from "@/lib/speech/windows-at-once";
import { hubStore, transcribeWindows } from "../support/speech-models";
import type { Precision } from "../support/whisper/checkpoint";

let transcriber: Transcriber;
let atOnce: number;

async function read(path: string, start?: number, end?: number): Promise<Blob> {
  return (await fetch(path, { cache: "no-store", headers: end ? { Range: `bytes=${start}-${end - 1}` } : {} })).blob();
}

/** In int8 as shipped, or in float32 with every frame computed. */
export async function load(choice: ModelChoice, stored: ModelId[], precision: Precision): Promise<void> {
  if (precision === "float32") for (const id of WHISPER_IDS) TUNING[id] = withoutShortcuts(TUNING[id]);
  transcriber = new Transcriber(choice, new Models(hubStore(stored, precision, read), await startPool(threadCount())));
  atOnce = windowsAtOnce(choice);
}

export async function transcribe(path: string) {
  const samples = new Float32Array(await (await fetch(path)).arrayBuffer());
  return (await transcribeWindows(transcriber, samples, {}, atOnce)).flatMap(({ words }) => words);
}
