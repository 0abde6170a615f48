import type { AudioSample, EncodedPacket } from "mediabunny";
import type { PcmBlock } from "./pcm";

const MAX_QUEUED = 32;
const OPUS_PRE_SKIP_OFFSET = 10;

/** Turns one track's packets into sound. */
export interface Decoder {
  /** Resolves to whatever sound is ready, once there is room for another packet. */
  decode(packet: EncodedPacket): Promise<PcmBlock[]>;
  flush(): Promise<PcmBlock[]>;
  close(): void;
}

/** `onDamage` gets the time of each packet that could not be decoded. */
export type CreateDecoder = (config: AudioDecoderConfig, onDamage: (time: number) => void) => Decoder;

/** Copies the sample and closes it. */
export function toPcmBlock(sample: AudioData | AudioSample, start: number): PcmBlock {
  const channels = Array.from({ length: sample.numberOfChannels }, (_, planeIndex) => {
    const channel = new Float32Array(sample.numberOfFrames);
    sample.copyTo(channel, { planeIndex, format: "f32-planar" });
    return channel;
  });
  const { sampleRate } = sample;
  sample.close();
  return { start, sampleRate, channels };
}

/**
 * The browser's decoder numbers its output as if the sound had no gaps, and gives up at the first bad packet. This one
 * gives each output the time of its own packet, and goes on after a bad one.
 */
export class PacketDecoder implements Decoder {
  private readonly config: AudioDecoderConfig;
  private decoder: AudioDecoder | undefined;
  /** Packets whose sound has yet to come out, in order. */
  private pending: EncodedPacket[] = [];
  private blocks: PcmBlock[] = [];
  private wake = () => {};

  constructor(
    config: AudioDecoderConfig,
    private readonly onDamage: (time: number) => void,
  ) {
    this.config = withoutPreSkip(config);
  }

  async decode(packet: EncodedPacket): Promise<PcmBlock[]> {
    if (packet.byteLength > 0) this.feed(packet);
    while (this.decoder && this.decoder.decodeQueueSize >= MAX_QUEUED) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    return this.blocks.splice(0);
  }

  async flush(): Promise<PcmBlock[]> {
    for (let flushed: AudioDecoder | undefined; this.decoder && this.decoder !== flushed; ) {
      flushed = this.decoder;
      await flushed.flush().catch(() => {});
    }
    return this.blocks.splice(0);
  }

  close(): void {
    if (this.decoder?.state === "configured") this.decoder.close();
  }

  private feed(packet: EncodedPacket): void {
    // Vorbis gives no sound for the first packet that it sees.
    if (this.decoder || this.config.codec !== "vorbis") this.pending.push(packet);
    this.decoder ??= this.open();
    // Times below zero upset some decoders, and ours come from `pending` anyway.
    const timestamp = Math.max(0, packet.microsecondTimestamp);
    this.decoder.decode(new EncodedAudioChunk({ type: "key", timestamp, data: packet.data }));
  }

  private open(): AudioDecoder {
    const decoder = new AudioDecoder({
      output: (data) => {
        const packet = data.numberOfFrames > 0 && this.pending.shift();
        if (packet) this.blocks.push(toPcmBlock(data, packet.timestamp));
        else data.close();
      },
      error: () => {
        const [bad, ...rest] = this.pending.splice(0);
        if (bad) this.onDamage(bad.timestamp);
        this.decoder = undefined;
        for (const packet of rest) this.feed(packet);
        this.wake();
      },
    });
    decoder.addEventListener("dequeue", () => this.wake());
    decoder.configure(this.config);
    return decoder;
  }
}

/** An Opus decoder drops its first samples after every start. The packets' times already put those before zero. */
function withoutPreSkip(config: AudioDecoderConfig): AudioDecoderConfig {
  if (config.codec !== "opus" || !config.description) return config;
  const description = (config.description as Uint8Array).slice();
  return { ...config, description: description.fill(0, OPUS_PRE_SKIP_OFFSET, OPUS_PRE_SKIP_OFFSET + 2) };
}
