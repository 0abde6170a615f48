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
  /** The size of `model.safetensors`. */
  downloadBytes: number;
  /** What `digestOf` gives for OpenAI's files at that revision. */
  digest: string;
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
    digest: "dc67b16bd55c3d4931733e852397e6188f6ed773996fe2356282f469d35aa33d",
    languageCount: 99,
    canTranslate: true,
    typicalSpeed: 30,
  },
  "whisper-base": {
    id: "whisper-base",
    label: "Base",
    summary: "Fast. Good for clear English.",
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    downloadBytes: 290_403_936,
    digest: "23f0d40c21ee28ec25d7cd391570e556421b976dd111fbc41bf514d7064390e3",
    languageCount: 99,
    canTranslate: true,
    typicalSpeed: 18,
  },
  "whisper-small": {
    id: "whisper-small",
    label: "Small",
    summary: "Accurate in most languages. Best for most videos.",
    repository: "openai/whisper-small",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    downloadBytes: 966_995_080,
    digest: "95f6cca29853eeaa1c964b9603d49f6c44fdce7f0f0203eeeebcdd187e5f27a9",
    languageCount: 99,
    canTranslate: true,
    typicalSpeed: 9,
  },
  "whisper-large-v3-turbo": {
    id: "whisper-large-v3-turbo",
    label: "Large v3 Turbo",
    summary: "The most accurate, for fast machines.",
    warning: "On a small machine it is slower than real time: a minute of video can take more than a minute.",
    repository: "openai/whisper-large-v3-turbo",
    revision: "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    downloadBytes: 1_617_824_864,
    digest: "185b3a74dea9c5b1e91c634ad2b843dc82039416a6286441d8b251c31c1098b5",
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
