import { transfer } from "comlink";
import { type Envelope, measureEnvelope } from "@/lib/transcript/envelope";
import { mergeRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { type AudioFile, openAudioFile } from "./audio-file";
import { readPcm } from "./decode";
import { checkLength } from "./media-error";
import { selectWindows, type WindowSelection } from "./select-windows";
import { toSpeechChunks } from "./speech-chunks";
import { createSpeechDecoder } from "./speech-decoder";
import { SAMPLE_RATE, type SpeechWindow } from "./speech-window";

/** Bad packets closer than this are one damaged stretch. */
const DAMAGE_GAP = 2;

export type AudioInfo = Pick<AudioFile, "duration" | "durationIsStated" | "trackNumber" | "trackCount">;

export interface MeasuredWindow extends SpeechWindow {
  envelope: Envelope;
}

export interface ReadReport {
  /** Stretches that could not be decoded and were read as silence. */
  damage: TimeRange[];
  /** Where the sound ran out, when a range reached past it, and whether more was recorded. */
  end?: { time: number; early: boolean };
}

/** The audio worker's job: one file, read a window at a time. */
export class WindowReader {
  private audio!: AudioFile;
  private windows!: AsyncGenerator<MeasuredWindow, ReadReport>;

  async open(file: File): Promise<AudioInfo> {
    this.audio = await openAudioFile(file);
    const { duration, durationIsStated, trackNumber, trackCount } = this.audio;
    return { duration, durationIsStated, trackNumber, trackCount };
  }

  select(selection: WindowSelection): void {
    this.windows = this.read(selection);
  }

  async next(): Promise<IteratorResult<MeasuredWindow, ReadReport>> {
    const next = await this.windows.next();
    return next.done ? next : transfer(next, [next.value.samples.buffer]);
  }

  private async *read(selection: WindowSelection): AsyncGenerator<MeasuredWindow, ReadReport> {
    const bad: TimeRange[] = [];
    const decode = (range: TimeRange) => {
      const onDamage = (time: number) => {
        if (time >= range.start && time < range.end) bad.push({ start: time, end: time });
      };
      return toSpeechChunks(readPcm(this.audio.track, range, onDamage, createSpeechDecoder), range.start);
    };
    let soundEnd: number | undefined;
    for await (const window of selectWindows(decode, selection, (time) => (soundEnd = time))) {
      const { start, samples } = window;
      checkLength(start + samples.length / SAMPLE_RATE);
      yield { ...window, envelope: measureEnvelope(samples, SAMPLE_RATE) };
    }
    const end = soundEnd === undefined ? undefined : { time: soundEnd, early: await this.audio.endsEarly(soundEnd) };
    return { damage: mergeRanges(bad, DAMAGE_GAP), end };
  }
}
