import {
  ADTS,
  CustomSource,
  FLAC,
  Input,
  type InputAudioTrack,
  MATROSKA,
  MP3,
  MP4,
  MPEG_TS,
  OGG,
  QTFF,
  WAVE,
  WEBM,
} from "mediabunny";
import { hasFrameCount, isOggCutOff, isWaveCutOff } from "./headers";
import {
  checkLength,
  explainReadError,
  MAX_DURATION,
  MediaError,
  missingCodec,
  NoAudioTrackError,
} from "./media-error";

/** A file that states no length is read through to find it, up to this size. A larger one would start late. */
const MAX_SCANNED_BYTES = 256 * 2 ** 20;
const SAMPLED_PACKETS = 500;
/** Room for a few of the largest reads ahead. */
const CACHE_BYTES = 32 * 2 ** 20;
/**
 * Each read is a round trip to the browser's process, so most videos are read straight through. Above this many bytes a
 * second, as in ProRes, it is quicker to skip the picture and fetch each packet of sound by itself.
 */
const SPARSE_SOUND = 20 * 2 ** 20;

/** Stated lengths are loose by about a frame of video or an encoder's padding. */
const LENGTH_SLACK = 1;
const MP3_SLACK = 0.1;

const FORMATS = [MP4, QTFF, WEBM, MATROSKA, WAVE, OGG, FLAC, MP3, ADTS, MPEG_TS];
const CODEC_NAMES: Record<string, string> = { ac3: "AC-3", eac3: "E-AC-3", dts: "DTS", alac: "ALAC", a_alac: "ALAC" };

export interface AudioFile {
  /** The one that OpenCut plays. */
  track: InputAudioTrack;
  /** Its place among the audio tracks, from 1, and how many there are. */
  trackNumber: number;
  trackCount: number;
  /** Of the whole file, picture included, in seconds. */
  duration: number;
  /** Whether `duration` is stated by the file rather than estimated. */
  durationIsStated: boolean;
  /** Whether sound that could be read up to this time falls short of what was recorded. */
  endsEarly(end: number): Promise<boolean>;
  close(): void;
}

/** Finds the format from the bytes, since OpenCut's files lose their name and type. Rejects with a `MediaError`. */
export async function openAudioFile(file: Blob): Promise<AudioFile> {
  if (file.size === 0) throw new MediaError("The file is empty. Copy or download it again, then import it again.");
  const audio = await open(file, "network");
  if (file.size < SPARSE_SOUND * Math.max(1, audio.duration)) return audio;
  audio.close();
  return open(file, "fileSystem");
}

async function open(file: Blob, prefetchProfile: "network" | "fileSystem"): Promise<AudioFile> {
  const source = new CustomSource({
    getSize: () => file.size,
    // Unlike a stream, which reports a network error, this says so when the file has been deleted.
    read: async (start, end) => new Uint8Array(await file.slice(start, end).arrayBuffer()),
    prefetchProfile,
    maxCacheSize: CACHE_BYTES,
    // A read ahead that fails is made again when its bytes are needed.
    handleUnhandledError: () => {},
  });
  const input = new Input({ source, formats: FORMATS });
  try {
    return await inspect(input, file);
  } catch (error) {
    input.dispose();
    throw explainReadError(error);
  }
}

async function inspect(input: Input, file: Blob): Promise<AudioFile> {
  const format = await input.getFormat();
  const tracks = await input.getAudioTracks();
  // `getPrimaryAudioTrack` would also prefer a higher bitrate, which OpenCut's version of it does not.
  const isDefault = await Promise.all(tracks.map(async (track) => (await track.getDisposition()).default));
  const index = Math.max(0, isDefault.indexOf(true));
  const track = tracks[index];
  if (!track) {
    if ((await input.getTracks()).length > 0) throw new NoAudioTrackError("The video has no sound.");
    throw new MediaError(
      "The file has no track that can be read. It is cut off or damaged, or its codec is one that the browser lacks. " +
        "Copy it again, or convert it to MP4 or WAV.",
    );
  }
  if (!(await track.canDecode())) {
    const codec = String((await track.getCodec()) ?? (await track.getInternalCodecId()));
    throw missingCodec(CODEC_NAMES[codec.toLowerCase()] ?? codec);
  }

  // Without a frame count an MP3's length is a guess from the bitrate of its first frame.
  const stated = format === MP3 && !(await hasFrameCount(file)) ? null : await input.getDurationFromMetadata();
  const canScan = format === OGG || file.size <= MAX_SCANNED_BYTES;
  const duration = stated ?? (canScan ? await track.computeDuration() : await estimateDuration(input, file));
  checkLength(duration);

  return {
    track,
    trackNumber: index + 1,
    trackCount: tracks.length,
    duration,
    durationIsStated: stated !== null,
    async endsEarly(end) {
      if (format === WAVE) return isWaveCutOff(file);
      if (format === OGG) return end < duration - LENGTH_SLACK || isOggCutOff(file);
      if (stated === null) return canScan && end < duration - LENGTH_SLACK;
      // MP3 has no timestamps, so frames that damage took show only in the count.
      if (format === MP3) return end < stated - MP3_SLACK;
      if (end >= ((await track.getDurationFromMetadata()) ?? 0) - LENGTH_SLACK) return false;
      // Matroska states one length for all tracks, and the picture may outlast the sound.
      const isMatroska = format === MATROSKA || format === WEBM;
      return !isMatroska || (await input.computeDuration().catch(() => 0)) < stated - LENGTH_SLACK;
    },
    close: () => input.dispose(),
  };
}

async function estimateDuration(input: Input, file: Blob): Promise<number> {
  const stats = await Promise.all((await input.getTracks()).map((track) => track.computePacketStats(SAMPLED_PACKETS)));
  const bitrate = stats.reduce((sum, { averageBitrate }) => sum + averageBitrate, 0);
  // A still opening picture makes this far too long, which must not get the file refused.
  return Math.min((file.size * 8) / bitrate, MAX_DURATION);
}
