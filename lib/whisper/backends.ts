import { InferenceSession } from "onnxruntime-web/jspi";
import type { Backend, BackendName } from "./backend";
import { CpuLayers } from "./graphs/cpu-layers";
import { GpuLayers } from "./graphs/gpu-layers";
import type { Graph } from "./graphs/graph";
import { toGpuBlocks } from "./weights/gpu-blocks";

async function createSession(graph: Graph, options: InferenceSession.SessionOptions): Promise<InferenceSession> {
  const { model, externalData } = await graph.serialize();
  // The graphs are written as they should run, so optimising them would only slow the start.
  return InferenceSession.create(model, {
    externalData,
    graphOptimizationLevel: "disabled",
    logSeverityLevel: 3,
    ...options,
  });
}

export const BACKENDS: Record<BackendName, Backend> = {
  wasm: {
    Layers: CpuLayers,
    loops: true,
    compile: (graph) => createSession(graph, { executionProviders: ["wasm"] }),
  },
  webgpu: {
    Layers: GpuLayers,
    loops: false,
    prepare: toGpuBlocks,
    compile: (graph, keep = []) =>
      createSession(graph, {
        executionProviders: ["webgpu"],
        preferredOutputLocation: Object.fromEntries(keep.map((name) => [name, "gpu-buffer"])),
      }),
  },
};
