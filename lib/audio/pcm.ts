import type { TimeRange } from "@/lib/transcript/time-range";

/** Decoded sound, as recorded: one array a channel. */
export interface PcmBlock {
  /** In seconds of the source. */
  start: number;
  sampleRate: number;
  channels: Float32Array[];
}

/** Timestamps are rounded by containers and jitter in live recordings. Closer than this, blocks are simply joined. */
const JITTER = 0.025;

const framesOf = (block: PcmBlock): number => block.channels[0]?.length ?? 0;
export const endOf = (block: PcmBlock): number => block.start + framesOf(block) / block.sampleRate;

/**
 * Lays blocks out by their timestamps, as blocks of at most a second that follow each other exactly from the start of
 * the range. Gaps become silence and overlaps are dropped. It stops short of the range's end when the blocks do.
 */
export async function* placePcm(blocks: AsyncIterable<PcmBlock>, range: TimeRange): AsyncGenerator<PcmBlock> {
  let open: PcmBlock | undefined;
  let filled = 0;
  let time = range.start;
  let placed = false;

  function* close() {
    if (open && filled > 0) yield { ...open, channels: open.channels.map((channel) => channel.subarray(0, filled)) };
    open = undefined;
    filled = 0;
  }

  for await (const block of blocks) {
    const { sampleRate, channels } = block;
    if (open && (open.sampleRate !== sampleRate || open.channels.length !== channels.length)) yield* close();
    const late = placed && Math.abs(block.start - time) < JITTER ? 0 : block.start - time;
    // Frames below zero are the silence before the block.
    for (let frame = -Math.round(late * sampleRate); frame < framesOf(block); ) {
      const wanted = Math.round((range.end - time) * sampleRate);
      if (wanted <= 0) return yield* close();
      open ??= { start: time, sampleRate, channels: channels.map(() => new Float32Array(sampleRate)) };
      const count = Math.min(frame < 0 ? -frame : framesOf(block) - frame, sampleRate - filled, wanted);
      if (frame >= 0) {
        for (const [index, from] of channels.entries()) {
          open.channels[index]?.set(from.subarray(frame, frame + count), filled);
        }
      }
      frame += count;
      filled += count;
      time = open.start + filled / sampleRate;
      placed = true;
      if (filled === sampleRate) yield* close();
    }
  }
  yield* close();
}
