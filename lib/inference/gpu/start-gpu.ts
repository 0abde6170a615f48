import { env, InferenceSession } from "onnxruntime-web/jspi";
import { setUpRuntime } from "../onnx-runtime";
import type { StoredTensors } from "../stored-tensor";
import { GpuBackend } from "./gpu-backend";

/** Call it once in a worker: a session that fails spoils every later one. */
export function startGpu(tensors: StoredTensors): GpuBackend {
  setUpRuntime(1);
  return new GpuBackend(tensors, async (model, options) => {
    const session = await InferenceSession.create(model, { ...options, executionProviders: ["webgpu"] });
    // Runs on a lost device may hang or return zeros. Closing makes the worker's calls fail instead.
    void (await env.webgpu.device).lost.then(() => close());
    return session;
  });
}
