import { AudioSampleSink, type EncodedPacket, EncodedPacketSink, type InputAudioTrack, OGG } from "mediabunny";
import type { TimeRange } from "@/lib/transcript/time-range";
import { explainReadError, isFileGone } from "./media-error";
import { type CreateDecoder, type Decoder, PacketDecoder, toPcmBlock } from "./packet-decoder";
import { endOf, type PcmBlock, placePcm } from "./pcm";

/** Every codec here has settled this long after the point where decoding starts. */
const PRE_ROLL = 0.3;
/** About what one page of an Ogg file holds. */
const OGG_PAGE_SECONDS = 1;

type OnDamage = (time: number) => void;

/**
 * Streams a stretch of a track at the times that OpenCut's preview plays it, in blocks of at most a second that follow
 * each other exactly from `range.start`. It stops early where the sound ends or cannot be read any further.
 * `onDamage` gets the time of each packet that could not be decoded, which becomes silence.
 */
export function readPcm(
  track: InputAudioTrack,
  range: TimeRange,
  onDamage: OnDamage = () => {},
  createDecoder: CreateDecoder = (...args) => new PacketDecoder(...args),
): AsyncGenerator<PcmBlock> {
  return placePcm(decodeFrom(track, range.start - PRE_ROLL, onDamage, createDecoder), range);
}

async function* decodeFrom(track: InputAudioTrack, from: number, onDamage: OnDamage, createDecoder: CreateDecoder) {
  const config = await track.getDecoderConfig();
  if (!config) return;
  if (/^(pcm-|ulaw|alaw)/.test(config.codec)) {
    // The sink follows timestamps for PCM, which needs no decoder of the browser's.
    for await (const sample of untilDamaged(new AudioSampleSink(track).samples(from))) {
      yield toPcmBlock(sample, sample.timestamp);
    }
    return;
  }

  const open = (report: OnDamage) => createDecoder(config, report);
  const sink = new EncodedPacketSink(track);
  const first = await sink.getPacket(from).catch(stopUnlessGone);
  if ((await track.input.getFormat()) === OGG) yield* decodeOgg(track, sink, open, first, onDamage);
  else yield* decodePackets(sink.packets(first ?? undefined), open(onDamage));
}

async function* decodePackets(packets: AsyncIterable<EncodedPacket>, decoder: Decoder) {
  try {
    for await (const packet of untilDamaged(packets)) yield* await decoder.decode(packet);
    yield* await decoder.flush();
  } finally {
    decoder.close();
  }
}

/**
 * Read in order, an Ogg packet's time is the sum of the lengths before it, which damage makes wrong, or it ends the
 * stream. A seek takes the time from the page instead, so decoding goes on from one.
 */
async function* decodeOgg(
  track: InputAudioTrack,
  sink: EncodedPacketSink,
  open: (onDamage: OnDamage) => Decoder,
  first: EncodedPacket | null,
  onDamage: OnDamage,
) {
  for (let start = first; ; ) {
    let reached = start?.timestamp ?? 0;
    let damagedAt = Number.POSITIVE_INFINITY;
    const noteDamage = (time: number) => {
      damagedAt = Math.min(damagedAt, time);
    };
    for await (const block of decodePackets(sink.packets(start ?? undefined), open(noteDamage))) {
      if (block.start >= damagedAt) break;
      reached = endOf(block);
      yield block;
    }
    const end = await track.computeDuration().catch(() => 0);
    start = null;
    for (let skip = OGG_PAGE_SECONDS; !start && reached + skip < end; skip *= 2) {
      const packet = await sink.getPacket(reached + skip).catch(stopUnlessGone);
      if (packet && packet.timestamp > reached + skip / 2) start = packet;
    }
    if (start || Number.isFinite(damagedAt)) onDamage(reached);
    if (!start) return;
  }
}

/** A container that stops making sense ends the sound there, and what came before is kept. */
async function* untilDamaged<Item>(items: AsyncIterable<Item>): AsyncGenerator<Item> {
  try {
    yield* items;
  } catch (error) {
    stopUnlessGone(error);
  }
}

function stopUnlessGone(error: unknown): null {
  if (isFileGone(error)) throw explainReadError(error);
  return null;
}
