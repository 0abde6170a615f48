import type { CatalogueEntry } from "./catalogue";

/** Who speaks when, within ten seconds. */
export const SEGMENTATION_MODEL: CatalogueEntry = {
  id: "pyannote-segmentation",
  repository: "onnx-community/pyannote-segmentation-3.0",
  revision: "733a93b6473d019a773298e08cefa686894b1854",
  downloadBytes: 5_986_908,
  files: [
    {
      name: "onnx/model.onnx",
      bytes: 5_986_908,
      sha256: "057ee564753071c0b09b5b611648b50ac188d50846bff5f01e9f7bbf1591ea25",
    },
  ],
};

/** Which voice is whose. */
export const VOICE_MODEL: CatalogueEntry = {
  id: "campplus",
  hub: "https://modelscope.cn/models",
  repository: "iic/speech_campplus_sv_zh_en_16k-common_advanced",
  revision: "v1.0.0",
  downloadBytes: 28_044_640,
  files: [
    {
      name: "campplus_cn_en_common.pt",
      bytes: 28_044_640,
      sha256: "92f29b94e6948786a26778c9e302525d185bb08c8b9f5252ed98776902840199",
    },
  ],
};

export const SPEAKER_MODELS = [SEGMENTATION_MODEL, VOICE_MODEL];
