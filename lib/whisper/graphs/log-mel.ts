import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { Graph, Value } from "./graph";

const FFT_SIZE = 400;
const HOP = 160;
const BINS = FFT_SIZE / 2 + 1;

/** Whisper's features, [frames, bands], of samples [n]. A frame is 10 ms. */
export function logMel(graph: Graph, samples: Value, bands: number): Value {
  // Whisper drops the last frame, which padding one hop less leaves out.
  const padding = graph.ints([0, 0, FFT_SIZE / 2, 0, 0, FFT_SIZE / 2 - HOP]);
  const padded = graph.op("Pad", [graph.reshape(samples, [1, 1, -1]), padding], { mode: "reflect" });
  const basis = graph.constant("float32", fourierBasis(), [2 * BINS, 1, FFT_SIZE]);
  const spectrum = graph.reshape(graph.op("Conv", [padded, basis], { strides: [HOP] }), [2 * BINS, -1]);
  const power = graph.op("Add", graph.ops("Split", [graph.op("Mul", [spectrum, spectrum])], 2, { axis: 0 }));
  const mel = graph.op("MatMul", [graph.constant("float32", melFilters(bands), [bands, BINS]), power]);
  const log = graph.op("Mul", [
    graph.op("Log", [graph.op("Max", [mel, graph.float(1e-10)])]),
    graph.float(Math.LOG10E),
  ]);
  const floored = graph.op("Max", [log, graph.op("Sub", [graph.op("ReduceMax", [log]), graph.float(8)])]);
  return graph.transpose(graph.op("Add", [graph.op("Div", [floored, graph.float(4)]), graph.float(1)]), [1, 0]);
}

/** The cosines, then the sines, under a Hann window. */
function fourierBasis(): Float32Array {
  return Float32Array.from({ length: 2 * BINS * FFT_SIZE }, (_, index) => {
    const row = Math.floor(index / FFT_SIZE);
    const turn = (2 * Math.PI * (index % FFT_SIZE)) / FFT_SIZE;
    return (0.5 - 0.5 * Math.cos(turn)) * (row < BINS ? Math.cos(row * turn) : Math.sin((row - BINS) * turn));
  });
}

/** Triangles of equal area on Slaney's mel scale: linear to 1 kHz, logarithmic above. */
export function melFilters(bands: number): Float32Array {
  const logStep = Math.log(6.4) / 27;
  const topMel = 15 + Math.log(SAMPLE_RATE / 2 / 1000) / logStep;
  const corner = (index: number) => {
    const mel = (topMel * index) / (bands + 1);
    return mel < 15 ? (mel * 200) / 3 : 1000 * Math.exp(logStep * (mel - 15));
  };
  return Float32Array.from({ length: bands * BINS }, (_, index) => {
    const band = Math.floor(index / BINS);
    const hertz = ((index % BINS) * SAMPLE_RATE) / FFT_SIZE;
    const [low, peak, high] = [corner(band), corner(band + 1), corner(band + 2)];
    return (Math.max(0, Math.min((hertz - low) / (peak - low), (high - hertz) / (high - peak))) * 2) / (high - low);
  });
}
