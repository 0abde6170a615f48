import { InferenceSession } from "onnxruntime-web/jspi";
import type { Backend } from "./backend";
import { CpuLayers } from "./graphs/cpu-layers";

export type BackendName = "wasm" | "webgpu";

export const WASM: Backend = {
  Layers: CpuLayers,
  loops: true,
  compile(graph) {
    const { model, externalData } = graph.serialize();
    // The graphs are written as they should run, so optimising them would only slow the start.
    return InferenceSession.create(model, { externalData, graphOptimizationLevel: "disabled", logSeverityLevel: 3 });
  },
};
