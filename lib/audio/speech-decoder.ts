import type { EncodedPacket } from "mediabunny";
import { OpusDecoder } from "opus-decoder";
import { type CreateDecoder, type Decoder, PacketDecoder } from "./packet-decoder";
import type { PcmBlock } from "./pcm";
import { SAMPLE_RATE } from "./speech-window";

/** Places in an Opus header: https://www.rfc-editor.org/rfc/rfc7845#section-5.1 */
const GAIN = 16;
const MAPPING_FAMILY = 18;

/**
 * For sound that is only listened to. Mono and stereo Opus decodes straight to our sample rate, in a quarter of the time
 * that the browser takes to pass each packet between its threads and have it resampled.
 */
export const createSpeechDecoder: CreateDecoder = (config, onDamage) => {
  const header = config.codec === "opus" ? (config.description as Uint8Array | undefined) : undefined;
  if (header?.[MAPPING_FAMILY] !== 0) return new PacketDecoder(config, onDamage);
  const decibels = new DataView(header.buffer, header.byteOffset).getInt16(GAIN, true) / 256;
  return new SpeechOpusDecoder(config.numberOfChannels, 10 ** (decibels / 20), onDamage);
};

class SpeechOpusDecoder implements Decoder {
  private readonly opus: OpusDecoder<typeof SAMPLE_RATE>;

  constructor(
    channels: number,
    private readonly gain: number,
    private readonly onDamage: (time: number) => void,
  ) {
    this.opus = new OpusDecoder({ sampleRate: SAMPLE_RATE, channels });
  }

  async decode({ data, timestamp }: EncodedPacket): Promise<PcmBlock[]> {
    if (data.length === 0) return [];
    await this.opus.ready;
    const channels = this.channelsOf(data);
    if (!channels) this.onDamage(timestamp);
    return channels ? [{ start: timestamp, sampleRate: SAMPLE_RATE, channels }] : [];
  }

  async flush(): Promise<PcmBlock[]> {
    return [];
  }

  /** Its memory goes with it. */
  close(): void {}

  private channelsOf(packet: Uint8Array): Float32Array[] | undefined {
    try {
      const { channelData, errors } = this.opus.decodeFrame(packet);
      if (errors.length > 0) return undefined;
      return this.gain === 1 ? channelData : channelData.map((channel) => channel.map((value) => value * this.gain));
    } catch {
      // It is longer than any packet that an encoder writes.
      return undefined;
    }
  }
}
