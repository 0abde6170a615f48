import { LANGUAGES } from "@/lib/speech/languages";
import { SEGMENTATION_MODEL, VOICE_MODEL } from "./speaker-models";

export const WHISPER_IDS = ["whisper-tiny", "whisper-base", "whisper-small", "whisper-large-v3-turbo"] as const;
export type WhisperId = (typeof WHISPER_IDS)[number];
export const MODEL_IDS = ["parakeet", ...WHISPER_IDS] as const;
export type ModelId = (typeof MODEL_IDS)[number];
export type CatalogueId = ModelId | "all-minilm" | "pyannote-segmentation" | "campplus";

/** "auto" is Parakeet for its languages, and `FALLBACK` for the others. */
export const MODEL_CHOICES = ["auto", ...MODEL_IDS] as const;
export type ModelChoice = (typeof MODEL_CHOICES)[number];
export const FALLBACK: WhisperId = "whisper-small";
/** It tells the language for Parakeet, which names none. */
export const LISTENER: WhisperId = "whisper-tiny";

export const HUB_URL = "https://huggingface.co";

export const CHECKPOINT_FILE = "model.safetensors";

/** The size and hash that some bytes must have. */
export interface Pin {
  bytes: number;
  sha256: string;
}

export interface PinnedFile extends Pin {
  name: string;
}

/** A `CHECKPOINT_FILE`, whose tensors are quantised as they arrive. */
export interface Checkpoint {
  /** Chooses the quantiser. */
  family: "parakeet" | "whisper";
  /** All that comes before the first tensor. */
  header: Pin;
  /** What `digestOf` gives for the tensors and the model's other files. */
  digest: string;
}

/** What the downloader and the store know of any model. */
export interface CatalogueEntry {
  id: CatalogueId;
  /** Where its makers serve it, if not at `HUB_URL`. */
  hub?: string;
  /** A file is at `<hub or mirror>/<repository>/resolve/<revision>/<name>`. */
  repository: string;
  revision: string;
  /** The size of the checkpoint, or without one, of the files. */
  downloadBytes: number;
  /** These are stored as they are. */
  files: PinnedFile[];
  checkpoint?: Checkpoint;
}

/** A speech model. */
export interface ModelInfo extends CatalogueEntry {
  id: ModelId;
  label: string;
  /** One line for someone choosing a model. */
  summary: string;
  /** What to say before it is downloaded. */
  warning?: string;
  /** Whose it is, and under which licence. */
  credit: string;
  languages: readonly string[];
  canTranslate: boolean;
  /** Seconds of speech a second on two cores: the first estimate of a job's length. */
  typicalSpeed: number;
}

const WHISPER_CREDIT = "Whisper is OpenAI's, under the MIT licence.";
const WITHOUT_CANTONESE = LANGUAGES.filter((code) => code !== "yue");

export const MODELS: Record<ModelId, ModelInfo> = {
  parakeet: {
    id: "parakeet",
    label: "Parakeet",
    summary: "The most accurate, and fast, in 25 European languages. Writes the ums. Needs Tiny too.",
    repository: "nvidia/parakeet-tdt-0.6b-v3",
    revision: "541d1f99c6b0c3cd0b11a95167540bb8edefd82b",
    downloadBytes: 2_508_311_120,
    files: [
      { name: "config.json", bytes: 1153, sha256: "e747b85e1bdfd300c8b8ac63bac8dd5221f8fe9bc275b48d06c735fcd6971b6e" },
      {
        name: "tokenizer.json",
        bytes: 1_159_960,
        sha256: "bd321b096832a3f270bd3b2a88823957920f1a5c5ada71114a26ea729d0cbe91",
      },
    ],
    checkpoint: {
      family: "parakeet",
      header: { bytes: 81_784, sha256: "e92eecd9ba48fe284aabfcffc4f9d5528a1800459a7a18efef418d31f83ffc15" },
      digest: "5cad1919b0cb37839f9ec9dbaa4f8bc2f376ab6600e962bd2147c287712988d7",
    },
    credit: "Parakeet TDT 0.6B v3 is NVIDIA's, under CC BY 4.0. Scribe rounds its weights to 8 bits.",
    languages: "en bg cs da de el es et fi fr hr hu it lt lv mt nl pl pt ro ru sk sl sv uk".split(" "),
    canTranslate: false,
    typicalSpeed: 20,
  },
  "whisper-tiny": {
    id: "whisper-tiny",
    label: "Tiny",
    summary: "Fastest. Good for a rough draft of clear English.",
    repository: "openai/whisper-tiny",
    revision: "169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    downloadBytes: 151_061_672,
    files: [
      { name: "config.json", bytes: 1983, sha256: "ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98" },
      {
        name: "generation_config.json",
        bytes: 3747,
        sha256: "a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512",
      },
      {
        name: "tokenizer.json",
        bytes: 2_480_466,
        sha256: "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
      },
    ],
    checkpoint: {
      family: "whisper",
      header: { bytes: 19_112, sha256: "e348ef5fbec44e1f2cb8db08a7b5545757a6153bf6d0d230cdae04931239f4f2" },
      digest: "dc67b16bd55c3d4931733e852397e6188f6ed773996fe2356282f469d35aa33d",
    },
    credit: WHISPER_CREDIT,
    languages: WITHOUT_CANTONESE,
    canTranslate: true,
    typicalSpeed: 90,
  },
  "whisper-base": {
    id: "whisper-base",
    label: "Base",
    summary: "Fast. Good for clear English.",
    repository: "openai/whisper-base",
    revision: "e37978b90ca9030d5170a5c07aadb050351a65bb",
    downloadBytes: 290_403_936,
    files: [
      { name: "config.json", bytes: 1983, sha256: "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1" },
      {
        name: "generation_config.json",
        bytes: 3807,
        sha256: "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4",
      },
      {
        name: "tokenizer.json",
        bytes: 2_480_466,
        sha256: "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
      },
    ],
    checkpoint: {
      family: "whisper",
      header: { bytes: 28_256, sha256: "29c33ac9ad2b990256d6a6765534c02edd89ddae6b92e1d6fa190a910fda2248" },
      digest: "23f0d40c21ee28ec25d7cd391570e556421b976dd111fbc41bf514d7064390e3",
    },
    credit: WHISPER_CREDIT,
    languages: WITHOUT_CANTONESE,
    canTranslate: true,
    typicalSpeed: 55,
  },
  "whisper-small": {
    id: "whisper-small",
    label: "Small",
    summary: "Good in most of 99 languages, and translates.",
    repository: "openai/whisper-small",
    revision: "973afd24965f72e36ca33b3055d56a652f456b4d",
    downloadBytes: 966_995_080,
    files: [
      { name: "config.json", bytes: 1967, sha256: "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4" },
      {
        name: "generation_config.json",
        bytes: 3868,
        sha256: "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53",
      },
      {
        name: "tokenizer.json",
        bytes: 2_480_466,
        sha256: "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
      },
    ],
    checkpoint: {
      family: "whisper",
      header: { bytes: 55_432, sha256: "918322850d76fa8260924036aca82f00f308d56e63c542a5150ee0b98f45a534" },
      digest: "95f6cca29853eeaa1c964b9603d49f6c44fdce7f0f0203eeeebcdd187e5f27a9",
    },
    credit: WHISPER_CREDIT,
    languages: WITHOUT_CANTONESE,
    canTranslate: true,
    typicalSpeed: 20,
  },
  "whisper-large-v3-turbo": {
    id: "whisper-large-v3-turbo",
    label: "Large v3 Turbo",
    summary: "The best for rarer languages, on fast machines.",
    warning: "It takes about six times as long as Small.",
    repository: "openai/whisper-large-v3-turbo",
    revision: "41f01f3fe87f28c78e2fbf8b568835947dd65ed9",
    downloadBytes: 1_617_824_864,
    files: [
      { name: "config.json", bytes: 1256, sha256: "c5b526b3e3cd64cd8940dabb45e8ba726629e22d8ed389c29b552f9140daf04a" },
      {
        name: "generation_config.json",
        bytes: 3772,
        sha256: "cce11bfe3aaa6ae9e072ea2637caaec8795e68d9b67e655a5af16ee509681a4c",
      },
      {
        name: "tokenizer.json",
        bytes: 2_710_337,
        sha256: "297b13372ac43916285644fb9687add3cc62ee2a1adb60da3dc25cc94c1871fd",
      },
    ],
    checkpoint: {
      family: "whisper",
      header: { bytes: 68_704, sha256: "0beb818310dcff5b54bf942176e084a08363e6cde08cc59f76a3ff752a3bad80" },
      digest: "185b3a74dea9c5b1e91c634ad2b843dc82039416a6286441d8b251c31c1098b5",
    },
    credit: WHISPER_CREDIT,
    languages: LANGUAGES,
    canTranslate: false,
    typicalSpeed: 3.5,
  },
};

/** For search by meaning. */
export const MEANING_MODEL: CatalogueEntry = {
  id: "all-minilm",
  repository: "Xenova/all-MiniLM-L6-v2",
  revision: "751bff37182d3f1213fa05d7196b954e230abad9",
  downloadBytes: 23_685_047,
  files: [
    { name: "config.json", bytes: 650, sha256: "7135149f7cffa1a573466c6e4d8423ed73b62fd2332c575bf738a0d033f70df7" },
    {
      name: "tokenizer_config.json",
      bytes: 366,
      sha256: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    },
    {
      name: "tokenizer.json",
      bytes: 711_661,
      sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    },
    {
      name: "onnx/model_quantized.onnx",
      bytes: 22_972_370,
      sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
    },
  ],
};

export const CATALOGUE: Record<CatalogueId, CatalogueEntry> = {
  ...MODELS,
  "all-minilm": MEANING_MODEL,
  "pyannote-segmentation": SEGMENTATION_MODEL,
  campplus: VOICE_MODEL,
};

/** Where a model's file lies on a hub or a mirror. */
export const hubPath = ({ repository, revision }: CatalogueEntry, name: string) =>
  `/${repository}/resolve/${revision}/${name}`;

/** The model for an id ("whisper-base"), a short name ("base", "turbo") or a repository, in any letter case. */
export function findModel(name: string): ModelInfo | undefined {
  const wanted = name
    .trim()
    .toLowerCase()
    .replace(/^.*\//, "")
    .replace(/[\s_]+/g, "-")
    .replace(/^whisper-/, "");
  if (/^parakeet(-tdt)?(-0\.6b)?(-v3)?$/.test(wanted)) return MODELS.parakeet;
  return Object.values(MODELS).find(({ id }) => id === `whisper-${wanted}` || id.endsWith(`-v3-${wanted}`));
}

export function findModelChoice(name: string): ModelChoice | undefined {
  return /^auto(matic)?$/i.test(name.trim()) ? "auto" : findModel(name)?.id;
}

export const labelOf = (choice: ModelChoice) => (choice === "auto" ? "Automatic" : MODELS[choice].label);

export const AUTOMATIC_OFFER =
  "Automatic uses Parakeet, a 2.5 GB download, for 25 European languages. In German, Spanish and French it made under half of Small's errors.";

/** The model that Automatic takes for a language. */
export function modelFor(language: string): ModelId {
  return (
    (["parakeet", FALLBACK] as const).find((id) => MODELS[id].languages.includes(language)) ?? "whisper-large-v3-turbo"
  );
}
