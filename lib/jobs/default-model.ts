import { WHISPER_IDS } from "@/lib/models/catalogue";
import { isModelStored } from "@/lib/models/model-store";
import { type TranscriptionSettings, transcriptionSettings } from "@/lib/storage/transcription-settings";

/** The default before there was Automatic. It was never written to the settings. */
const EARLIER_DEFAULT = "whisper-small";

/** The settings, after making sure, once, that someone who had a model before Automatic came keeps it. */
export async function settleDefaultModel(): Promise<TranscriptionSettings> {
  const settings = await transcriptionSettings.read();
  if (settings.offer !== "unsettled") return settings;
  const kept = WHISPER_IDS.find((id) => id === (settings.model === "auto" ? EARLIER_DEFAULT : settings.model));
  await transcriptionSettings.update(
    kept && (await isModelStored(kept)) ? { model: kept, offer: "due" } : { offer: "done" },
  );
  return transcriptionSettings.read();
}
