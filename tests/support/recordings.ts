import { copyFile, readFile, truncate, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ffmpeg } from "./ffmpeg";
import { speech } from "./speech";

/** One way of saving `clean.wav`. */
export interface Recording {
  /** ffmpeg's arguments, up to the output's name. */
  make: string;
  /** How much later than in the clean file the speech plays, before and from 5 s of it. */
  shift?: [number, number];
}

const CLEAN = "-i clean.wav";
const WITH_PICTURE = "-i picture.mp4 -i clean.wav -c:v copy";
const GAP = "-af asetpts=PTS+gte(T\\,5)*3/TB";
const SURROUND =
  "-i clean.wav -f lavfi -i anoisesrc=d=9:a=0.02:r=48000:seed=1 -filter_complex " +
  "[0][1]amerge,pan=5.1|FL=c1|FR=c1|FC=c0|LFE=c1|BL=c1|BR=c1";
const TWO_TRACKS = "-i picture.mp4 -i clean.wav -f lavfi -i sine=d=9 -map 0 -c:v copy";

export const RECORDINGS: Record<string, Recording> = {
  "aac.mp4": { make: `${WITH_PICTURE} -c:a aac -movflags +faststart` },
  "index-at-end.mov": { make: `${WITH_PICTURE} -c:a aac -ar 44100` },
  "fragmented.mp4": { make: `${CLEAN} -c:a aac -movflags empty_moov -frag_duration 1000000` },
  "aac-96k.m4a": { make: `${CLEAN} -c:a aac -ar 96000` },
  "aac-8k.m4a": { make: `${CLEAN} -c:a aac -ar 8000` },
  "aac.mkv": { make: `${WITH_PICTURE} -c:a aac` },
  "adts.aac": { make: `${CLEAN} -c:a aac` },
  "opus.mp4": { make: `${CLEAN} -c:a libopus -strict -2` },
  "opus.webm": { make: `${CLEAN} -c:a libopus` },
  "no-duration.webm": { make: `${CLEAN} -c:a libopus -frame_duration 60 -live 1` },
  "opus.ogg": { make: `${CLEAN} -c:a libopus -frame_duration 2.5` },
  "vorbis.ogg": { make: `${CLEAN} -c:a libvorbis -ar 44100` },
  "vorbis.webm": { make: `${CLEAN} -c:a libvorbis -ar 22050` },
  "constant.mp3": { make: `${CLEAN} -c:a libmp3lame -ar 44100` },
  "variable-no-header.mp3": { make: `${CLEAN} -c:a libmp3lame -q:a 4 -write_xing 0` },
  "24-bit.flac": { make: `${CLEAN} -ar 96000 -sample_fmt s32` },
  "flac.mkv": { make: `${CLEAN} -c:a flac` },
  "8-bit.wav": { make: `${CLEAN} -c:a pcm_u8 -ar 8000` },
  "16-bit.wav": { make: `${CLEAN} -ar 16000` },
  "24-bit.wav": { make: `${CLEAN} -c:a pcm_s24le -ar 96000` },
  "32-bit.wav": { make: `${CLEAN} -c:a pcm_s32le -ar 11025` },
  "float.wav": { make: `${CLEAN} -c:a pcm_f32le -ar 88200` },
  "double.wav": { make: `${CLEAN} -c:a pcm_f64le -ar 32000` },
  "mu-law.wav": { make: `${CLEAN} -c:a pcm_mulaw -ar 8000` },
  "big-endian.mov": { make: `${WITH_PICTURE} -c:a pcm_s24be` },
  "right-only.m4a": { make: `${CLEAN} -af pan=stereo|c1=c0` },
  "opposite-phase.wav": { make: `${CLEAN} -af pan=stereo|c0=c0|c1=-1*c0` },
  "surround.m4a": { make: SURROUND },
  "surround.opus": { make: `${SURROUND} -c:a libopus` },
  "two-tracks.mp4": { make: `${TWO_TRACKS} -map 1 -map 2 -b:a:0 48k -b:a:1 128k` },
  "second-is-default.mkv": { make: `${TWO_TRACKS} -map 2 -map 1 -c:a aac -disposition:a:0 0 -disposition:a:1 default` },
  "late-sound.mp4": { make: "-i picture.mp4 -itsoffset 1.5 -i clean.wav -c:v copy", shift: [1.5, 1.5] },
  "late-sound.mkv": { make: "-i picture.mp4 -itsoffset 1.5 -i clean.wav -c:v copy -c:a libopus", shift: [1.5, 1.5] },
  "trimmed.mp4": { make: "-ss 1.9 -i source.mp4 -c copy", shift: [-1.9, -1.9] },
  "gap.mp4": { make: `${CLEAN} ${GAP} -c:a aac`, shift: [0, 3] },
  "gap.webm": { make: `${CLEAN} ${GAP} -c:a libopus`, shift: [0, 3] },
  "gap.mkv": { make: `${CLEAN} ${GAP} -c:a pcm_s16le`, shift: [0, 3] },
  "really-mp4.wav": { make: `${CLEAN} -c:a aac -f mp4` },
  "no-extension": { make: `${CLEAN} -f mp3` },
};

/** Writes the files that the recordings are made from. */
export async function prepareRecordings(folder: string): Promise<void> {
  await copyFile(speech("short").audio, join(folder, "speech.ogg"));
  await ffmpeg(folder, "-i speech.ogg -ar 48000 clean.wav");
  await ffmpeg(folder, "-f lavfi -i color=s=64x36:r=10:d=12 -c:v libx264 -g 100 picture.mp4");
  await ffmpeg(folder, `${WITH_PICTURE} source.mp4`);
}

export async function makeRecording(folder: string, name: string, make = RECORDINGS[name]?.make): Promise<string> {
  await ffmpeg(folder, `${make} ${name}`);
  return join(folder, name);
}

/** Keeps only that share of the file's bytes. */
export async function cutOff(path: string, share: number): Promise<string> {
  await truncate(path, Math.floor((await readFile(path)).length * share));
  return path;
}

/** Overwrites a fiftieth of the file, in its middle. */
export async function damage(path: string): Promise<string> {
  const bytes = await readFile(path);
  const start = Math.floor(bytes.length * 0.45);
  for (let at = start; at < start + bytes.length / 50; at++) bytes[at] = (at * at * 31 + at * 7) % 251;
  await writeFile(path, bytes);
  return path;
}
