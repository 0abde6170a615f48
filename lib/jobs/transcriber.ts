import type { JobProgress } from "@/lib/messaging/job-protocol";
import type { ModelId } from "@/lib/models/catalogue";
import type { Source } from "@/lib/storage/run";
import type { StoredTranscript } from "@/lib/storage/transcripts";
import type { TimeRange } from "@/lib/transcript/time-range";

export interface TranscribeRequest {
  source: Source;
  file: File;
  assetName: string;
  projectName: string;
  /** When absent, the server if the user has switched one on, and otherwise their default model. */
  model?: ModelId;
  /** Whisper's code, or "auto". When absent, the user's setting. */
  language?: string;
  /** When absent, the user's list. */
  terms?: readonly string[];
  translate?: boolean;
  /** Source seconds to do before the rest. After them the job lets others that wait go first. */
  first?: readonly TimeRange[];
  /** Source seconds to do and nothing else. Their words replace those stored for the same time. */
  only?: readonly TimeRange[];
  /** Set once the user has agreed to download the model. */
  allowDownload?: boolean;
}

/** The file is readable and has sound, but the model is not stored. Ask the user, then repeat with `allowDownload`. */
export class ModelNeededError extends Error {
  constructor(readonly model: ModelId) {
    super(`The model ${model} has not been downloaded.`);
  }
}

/** The file is a video without an audio track. */
export class NoSoundError extends Error {}

export interface Transcriber {
  /**
   * Safe to repeat: the same request joins its running job, goes on from its stored windows, or is answered at once.
   * The signal cancels the job, but closing the calling page does not. Rejects with a message for the user.
   */
  transcribe(
    request: TranscribeRequest,
    options?: { signal?: AbortSignal; onProgress?: (progress: JobProgress) => void },
  ): Promise<StoredTranscript>;
  /** Undefined until the first window is stored. */
  read(source: Source): Promise<StoredTranscript | undefined>;
  /** Calls back whenever stored words change, without a source when any may have. */
  subscribe(listener: (source?: Source) => void, signal: AbortSignal): void;
}
