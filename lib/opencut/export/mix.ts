import { proxy } from "comlink";
import { WorkerHandle } from "@/lib/messaging/worker-handle";
import { type Element, listTracks, type MediaAsset, mapTracks, type Tracks } from "../page/core";
import { carriesSound } from "../page/read";
import { readSound } from "../page/shapes";
import { offerPort } from "../ports";
import { MIXER_REQUEST, type Progress } from "../protocol";
import type { PartReader } from "./part-reader";
import { MIX_RATE, planStems, type Stem } from "./stems";

export interface Mix {
  /** The tracks without the sound that the stems hold. */
  tracks: Tracks;
  stems: (Stem & { buffer: AudioBuffer })[];
}

/** The clips for each of which OpenCut's export would decode one of the project's files. */
export function listDecodedClips(tracks: Tracks, assets: MediaAsset[]): { clip: Element; asset: MediaAsset }[] {
  const byId = new Map(assets.map((asset) => [asset.id, asset]));
  return listTracks(tracks).flatMap((track) =>
    track.elements.flatMap((clip) => {
      const asset = byId.get(clip.mediaId ?? "");
      return asset && carriesSound(clip, track, asset) ? { clip, asset } : [];
    }),
  );
}

/** The worker belongs to the page, so mixing gives the page nothing of the extension's but this code. */
async function startReader(): Promise<WorkerHandle<PartReader>> {
  const { data } = await new Promise<MessageEvent<Blob | null>>((resolve) => {
    offerPort(MIXER_REQUEST).onmessage = resolve;
  });
  if (!data) throw new Error("Scribe has been turned off or removed. Reload this page.");
  const url = URL.createObjectURL(data);
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return new WorkerHandle(worker);
}

function withoutSound(tracks: Tracks, clips: Set<Element>): Tracks {
  return mapTracks(tracks, (track) => ({
    ...track,
    elements: track.elements.flatMap((clip) => {
      if (!clips.has(clip)) return clip;
      return clip.type === "video" ? { ...clip, isSourceAudioEnabled: false } : [];
    }),
  }));
}

function addInto(buffer: AudioBuffer, frame: number, sides: Float32Array[]): void {
  for (const channel of [0, 1]) {
    const target = buffer.getChannelData(channel).subarray(frame);
    const side = sides[channel] ?? sides[0] ?? [];
    for (let index = 0; index < side.length; index++) target[index] = (target[index] ?? 0) + (side[index] ?? 0);
  }
}

/** Mixes the sound of the project's own files. Library sounds, and files that we cannot read, are left to OpenCut. */
export async function mixTimeline(
  tracks: Tracks,
  assets: MediaAsset[],
  { signal, onProgress }: Progress,
): Promise<Mix> {
  const decoded = listDecodedClips(tracks, assets);
  const reader = await startReader();
  try {
    const readable = new Set<MediaAsset>();
    for (const asset of new Set(decoded.map(({ asset }) => asset))) {
      if (await reader.call((remote) => remote.open(asset.id, asset.file), signal)) readable.add(asset);
    }
    const clips = decoded.filter(({ asset }) => readable.has(asset)).map(({ clip }) => clip);
    const stems = planStems(clips.filter((clip) => !readSound(clip).muted)).map((stem) => ({
      ...stem,
      buffer: new AudioBuffer({ length: stem.frames, numberOfChannels: 2, sampleRate: MIX_RATE }),
    }));

    const total = stems.flatMap(({ parts }) => parts).reduce((sum, { frames }) => sum + frames, 0);
    let done = 0;
    for (const { parts, buffer } of stems) {
      const deliver = proxy(async (frame: number, sides: Float32Array[]) => {
        addInto(buffer, frame, sides);
        done += sides[0]?.length ?? 0;
        onProgress(done / total);
      });
      await reader.call((remote) => remote.read(parts, deliver), signal);
    }
    return { tracks: withoutSound(tracks, new Set(clips)), stems };
  } finally {
    reader.end();
  }
}
