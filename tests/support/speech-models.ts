import { selectWindows } from "@/lib/audio/select-windows";
import { CHECKPOINT_FILE, hubPath, MODELS, type ModelId } from "@/lib/models/catalogue";
import type { ModelStore } from "@/lib/speech/models";
import type { RecognizeOptions, WindowResult } from "@/lib/speech/recognizer";
import type { Transcriber } from "@/lib/speech/transcriber";
import { inOrder } from "@/lib/speech/window-order";
import { readParakeetTensors } from "./parakeet/read-checkpoint";
import { type Precision, readCheckpoint } from "./whisper/checkpoint";

/** A store that has these models, from their makers' checkpoints. `read` gives a hub's file, or a part of it. */
export function hubStore(
  ids: readonly ModelId[],
  precision: Precision,
  read: (path: string, start?: number, end?: number) => Promise<Blob>,
): ModelStore {
  return {
    has: async (id) => ids.includes(id),
    async read(id) {
      const model = MODELS[id];
      const files = model.files.map(async ({ name }) => [name, await read(hubPath(model, name))] as const);
      const tensors =
        id === "parakeet"
          ? await readParakeetTensors(precision, (start, end) => read(hubPath(model, CHECKPOINT_FILE), start, end))
          : (await readCheckpoint(id, precision, read)).tensors;
      return { files: new Map(await Promise.all(files)), tensors };
    },
  };
}

/** What a job does with a recording, without the workers around it. */
export async function transcribeWindows(
  transcriber: Pick<Transcriber, "transcribe">,
  samples: Float32Array,
  given: Partial<RecognizeOptions> = {},
  atOnce = 6,
): Promise<WindowResult[]> {
  const options = { translate: false, terms: [], ...given };
  const decode = async function* () {
    yield { start: 0, samples };
  };
  const windows = selectWindows(decode, { wanted: [{ start: 0, end: Infinity }], done: [], exact: false });
  const results: WindowResult[] = [];
  const transcribe = (window, history) => transcriber.transcribe(window, options, history);
  for await (const result of inOrder(windows, options, atOnce, transcribe)) results.push(result);
  return results;
}
