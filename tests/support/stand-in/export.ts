import { AudioBufferSource, BufferTarget, Output, WavOutputFormat } from "mediabunny";
import { listTracks, type MediaAsset, rateOf, type Tracks } from "@/lib/opencut/page/core";
import { readSound } from "@/lib/opencut/page/shapes";
import { toSeconds } from "@/lib/timeline/snapshot";

const SAMPLE_RATE = 44_100;

/** The timeline's sound as a WAV file, without keyframes. Like OpenCut, it decodes a whole file for every clip. */
export async function exportSound(tracks: Tracks, assets: MediaAsset[], duration: number): Promise<ArrayBuffer | null> {
  const context = new OfflineAudioContext(2, Math.ceil(toSeconds(duration) * SAMPLE_RATE), SAMPLE_RATE);
  for (const element of listTracks(tracks).flatMap((track) => (track.muted ? [] : track.elements))) {
    if (element.type !== "audio" && (element.type !== "video" || element.isSourceAudioEnabled === false)) continue;
    const bytes = await assets.find(({ id }) => id === element.mediaId)?.file.arrayBuffer();
    const buffer = bytes ? await context.decodeAudioData(bytes).catch(() => undefined) : element.buffer;
    const { decibels, muted } = readSound(element);
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: rateOf(element) });
    source.connect(new GainNode(context, { gain: muted ? 0 : 10 ** (decibels / 20) })).connect(context.destination);
    source.start(toSeconds(element.startTime), toSeconds(element.trimStart));
    source.stop(toSeconds(element.startTime + element.duration));
  }

  const output = new Output({ format: new WavOutputFormat(), target: new BufferTarget() });
  const sound = new AudioBufferSource({ codec: "pcm-s16" });
  output.addAudioTrack(sound);
  await output.start();
  await sound.add(await context.startRendering());
  await output.finalize();
  return output.target.buffer;
}
