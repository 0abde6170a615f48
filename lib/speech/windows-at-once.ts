import { FALLBACK, type ModelChoice } from "@/lib/models/catalogue";
import { TUNING } from "./whisper/tuning";

/** Parakeet takes one window at a time, but Whisper may have to step in. */
export const windowsAtOnce = (choice: ModelChoice) =>
  choice === "parakeet" ? 2 : TUNING[choice === "auto" ? FALLBACK : choice].windowsAtOnce;
