import type { InferenceSession } from "onnxruntime-web/jspi";
import type { Graph } from "./graphs/graph";
import type { Layers } from "./graphs/layers";
import type { WhisperModel } from "./model";

export type BackendName = "wasm" | "webgpu";

/** A way to run the graphs. */
export interface Backend {
  Layers: new (graph: Graph, model: WhisperModel) => Layers;
  /** Rearranges the stored weights for those layers. */
  prepare?(model: WhisperModel): Promise<WhisperModel>;
  /** Outputs named in `keep` stay on the device, to be fed to a later run and then disposed. */
  compile(graph: Graph, keep?: string[]): Promise<InferenceSession>;
  /** Whether the decoder loops inside its graph, or is driven one step at a time. */
  loops: boolean;
}
