import { forEachInTurns } from "../page/turns";

const BLOCK_FRAMES = 65_536;
const BYTES_PER_FRAME = 4;

function header({ length, sampleRate }: AudioBuffer): BlobPart[] {
  const [u16, u32] = [Uint16Array.of.bind(Uint16Array), Uint32Array.of.bind(Uint32Array)];
  const bytes = length * BYTES_PER_FRAME;
  const format = [u16(1, 2), u32(sampleRate, sampleRate * BYTES_PER_FRAME), u16(BYTES_PER_FRAME, 16)];
  return ["RIFF", u32(36 + bytes), "WAVEfmt ", u32(16), ...format, "data", u32(bytes)];
}

/** A 16-bit stereo file. A mix that would clip is written quieter, by `headroom` decibels. */
export async function toWav(buffer: AudioBuffer, name: string): Promise<{ file: File; headroom: number }> {
  const starts = Array.from({ length: Math.ceil(buffer.length / BLOCK_FRAMES) }, (_, block) => block * BLOCK_FRAMES);
  const sidesAt = (start: number) =>
    [0, 1].map((side) => buffer.getChannelData(side).subarray(start, start + BLOCK_FRAMES));

  let peak = 1;
  await forEachInTurns(starts, (start) => {
    for (const side of sidesAt(start)) for (const sample of side) peak = Math.max(peak, Math.abs(sample));
  });

  const blocks: Blob[] = [];
  await forEachInTurns(starts, (start) => {
    const samples = new Int16Array(2 * Math.min(BLOCK_FRAMES, buffer.length - start));
    for (const [index, side] of sidesAt(start).entries()) {
      for (let frame = 0; frame < side.length; frame++)
        samples[2 * frame + index] = Math.round(((side[frame] ?? 0) / peak) * 0x7fff);
    }
    blocks.push(new Blob([samples]));
  });
  return {
    file: new File([...header(buffer), ...blocks], name, { type: "audio/wav" }),
    headroom: 20 * Math.log10(peak),
  };
}
