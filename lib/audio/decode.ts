import { AudioSampleSink, type EncodedPacket, EncodedPacketSink, type InputAudioTrack } from "mediabunny";
import type { TimeRange } from "@/lib/transcript/time-range";
import { explainReadError, isFileGone } from "./media-error";
import { PacketDecoder, toPcmBlock } from "./packet-decoder";
import { type PcmBlock, placePcm } from "./pcm";

/** Every codec here has settled this long after the point where decoding starts. */
const PRE_ROLL = 0.3;

/**
 * Streams a stretch of a track at the times that OpenCut's preview plays it, in blocks of at most a second that follow
 * each other exactly from `range.start`. It stops early where the sound ends or cannot be read any further.
 * `onDamage` gets the time of each packet that could not be decoded, which becomes silence.
 */
export function readPcm(
  track: InputAudioTrack,
  range: TimeRange,
  onDamage: (time: number) => void = () => {},
): AsyncGenerator<PcmBlock> {
  return placePcm(decodeFrom(track, range.start - PRE_ROLL, onDamage), range);
}

async function* decodeFrom(track: InputAudioTrack, from: number, onDamage: (time: number) => void) {
  const config = await track.getDecoderConfig();
  if (!config) return;
  if (/^(pcm-|ulaw|alaw)/.test(config.codec)) {
    // The sink follows timestamps for PCM, which needs no decoder of the browser's.
    for await (const sample of untilDamaged(new AudioSampleSink(track).samples(from))) {
      yield toPcmBlock(sample, sample.timestamp);
    }
    return;
  }

  const decoder = new PacketDecoder(config, onDamage);
  try {
    for await (const packet of untilDamaged(packetsFrom(track, from))) yield* await decoder.decode(packet);
    yield* await decoder.flush();
  } finally {
    decoder.close();
  }
}

async function* packetsFrom(track: InputAudioTrack, from: number): AsyncGenerator<EncodedPacket> {
  const sink = new EncodedPacketSink(track);
  yield* sink.packets((await sink.getPacket(from)) ?? undefined);
}

/** A container that stops making sense ends the sound there, and what came before is kept. */
async function* untilDamaged<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    if (isFileGone(error)) throw explainReadError(error);
  }
}
