import { type AudioFile, openAudioFile } from "@/lib/audio/audio-file";
import { readPcm } from "@/lib/audio/decode";
import { applyGain } from "./gain";
import { MIX_RATE, type Part } from "./stems";
import { toMixFormat } from "./stereo";

/** Read on both sides of a part and thrown away, because a resampler rings where its input starts and stops. */
const MARGIN_FRAMES = 441;

/** Decodes just the stretches that are on the timeline. It runs in a worker of the editor's page. */
export class PartReader {
  private readonly files = new Map<string, AudioFile>();

  /** Resolves to whether the file has sound that can be read. */
  async open(assetId: string, file: File): Promise<boolean> {
    const opened = await openAudioFile(file).catch(() => undefined);
    if (opened) this.files.set(assetId, opened);
    return opened !== undefined;
  }

  /** Hands over each part, a second at a time and at its final volume, with the frame of the stem where that belongs. */
  async read(parts: Part[], deliver: (frame: number, sides: Float32Array[]) => Promise<void>): Promise<void> {
    for (const part of parts) {
      const file = this.files.get(part.assetId);
      if (!file) throw new Error("A file was read before it was opened.");
      const start = part.sourceStart - MARGIN_FRAMES / MIX_RATE;
      const end = part.sourceStart + (part.frames + MARGIN_FRAMES) / MIX_RATE;
      let position = -MARGIN_FRAMES;
      for await (const block of toMixFormat(readPcm(file.track, { start, end }))) {
        const first = Math.max(0, position);
        const sides = block.map((side) => side.slice(first - position, Math.max(0, part.frames - position)));
        position += block[0]?.length ?? 0;
        if (!sides[0]?.length) continue;
        for (const side of sides) applyGain(side, part, first);
        await deliver(part.firstFrame + first, sides);
      }
    }
  }
}
