export const MODEL_IDS = ["whisper-tiny", "whisper-base", "whisper-small", "whisper-large-v3-turbo"] as const;
export type ModelId = (typeof MODEL_IDS)[number];
export const DEFAULT_MODEL: ModelId = "whisper-small";

export const HUB_URL = "https://huggingface.co";

export interface ModelInfo {
  id: ModelId;
  label: string;
  /** One line for someone choosing a model. */
  summary: string;
  /** What to say before it is downloaded. */
  warning?: string;
  /** A file is at `<hub or mirror>/<repository>/resolve/<revision>/<name>`. */
  repository: string;
  revision: string;
  /** The size and hash of `model.safetensors`. */
  downloadBytes: number;
  sha256: string;
  /** How many of `LANGUAGES`, from the first, it knows. */
  languageCount: number;
  canTranslate: boolean;
  /** Seconds of speech a second on two cores: the first estimate of a job's length. */
  typicalSpeed: number;
}

export const MODELS: Record<ModelId, ModelInfo> = {
  "whisper-tiny": {
    id: "whisper-tiny",
    label: "Tiny",
    summary: "Fastest. Good for a rough draft of clear English.",
    repository: "openai/whisper-tiny",
    revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    downloadBytes: 151_061_672,
    sha256: "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
    languageCount: 99,
    canTranslate: true,
    typicalSpeed: 25,
  },
  "whisper-base": {
    id: "whisper-base",
    label: "Base",
    summary: "Fast. Good for clear English.",
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    downloadBytes: 290_403_936,
    sha256: "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
    languageCount: 99,
    canTranslate: true,
    typicalSpeed: 14,
  },
  "whisper-small": {
    id: "whisper-small",
    label: "Small",
    summary: "Accurate in most languages. Best for most videos.",
    repository: "openai/whisper-small",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    downloadBytes: 966_995_080,
    sha256: "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b",
    languageCount: 99,
    canTranslate: true,
    typicalSpeed: 6,
  },
  "whisper-large-v3-turbo": {
    id: "whisper-large-v3-turbo",
    label: "Large v3 Turbo",
    summary: "The most accurate, for fast machines.",
    warning: "On a small machine it is slower than real time: a minute of video can take more than a minute.",
    repository: "openai/whisper-large-v3-turbo",
    revision: "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    downloadBytes: 1_617_824_864,
    sha256: "542566a422ae4f3fd23f1ba11add198fca01bbf82e66e6a2857b3f608b1eb9d1",
    languageCount: 100,
    canTranslate: false,
    typicalSpeed: 0.9,
  },
};

/** The model for an id ("whisper-base"), a short name ("base", "turbo") or a repository, in any letter case. */
export function findModel(name: string): ModelInfo | undefined {
  const wanted = name
    .trim()
    .toLowerCase()
    .replace(/^.*\//, "")
    .replace(/[\s_]+/g, "-")
    .replace(/^whisper-/, "");
  return Object.values(MODELS).find(({ id }) => id === `whisper-${wanted}` || id.endsWith(`-v3-${wanted}`));
}
