const MAX_HOURS = 24;
export const MAX_DURATION = MAX_HOURS * 3600;

/** A fault of the file, with its cause and the way out. Only the name survives the trip out of a worker. */
export class MediaError extends Error {
  override name = "MediaError";
}

export class NoAudioTrackError extends MediaError {
  override name = "NoAudioTrackError";
}

export function checkLength(seconds: number): void {
  if (seconds > MAX_DURATION) {
    throw new MediaError(`The recording is longer than ${MAX_HOURS} hours. Split it into shorter files.`);
  }
}

export function missingCodec(codec: string): MediaError {
  return new MediaError(
    `The browser cannot decode this file's sound (codec ${codec}). ` +
      "Convert the sound to AAC, for example: ffmpeg -i INPUT -c:v copy -c:a aac OUTPUT.mp4",
  );
}

/** Whether the bytes could not be had, as opposed to being wrong. */
export function isFileGone(error: unknown): boolean {
  const { name } = error as Error;
  return name === "NotFoundError" || name === "NotReadableError";
}

export function explainReadError(error: unknown): MediaError {
  if (error instanceof MediaError) return error;
  if (isFileGone(error)) {
    return new MediaError("The file was deleted, moved or changed while it was being read. Import it again.");
  }
  const waveCodec = /Unsupported WAVE codec \((.*?)\)/.exec((error as Error).message);
  if (waveCodec) return missingCodec(`WAVE ${waveCodec[1]}`);
  if ((error as Error).name === "UnsupportedInputFormatError") {
    return new MediaError(
      "The file is not audio or video in a format that can be read. " +
        "Convert it to MP4, MOV, WebM, MKV, MP3, M4A, WAV, FLAC or Ogg.",
    );
  }
  return new MediaError(`The file is cut off or damaged (${(error as Error).message}). Copy or export it again.`);
}
