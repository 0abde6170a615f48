import { type Envelope, measureEnvelope } from "@/lib/transcript/envelope";
import { mergeRanges } from "@/lib/transcript/ranges";
import type { TimeRange } from "@/lib/transcript/time-range";
import { type AudioFile, openAudioFile } from "./audio-file";
import { readPcm } from "./decode";
import { level } from "./level";
import { checkLength } from "./media-error";
import { toSpeechChunks } from "./speech-chunks";
import { SAMPLE_RATE, type SpeechWindow } from "./speech-window";
import { cutWindows } from "./windows";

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

  /** The ranges are in order, and the last may end at infinity. The envelope is measured before any levelling. */
  select(ranges: readonly TimeRange[], levelled: boolean): void {
    this.windows = this.read(ranges, levelled);
  }

  next(): Promise<IteratorResult<MeasuredWindow, ReadReport>> {
    return this.windows.next();
  }

  private async *read(ranges: readonly TimeRange[], levelled: boolean): AsyncGenerator<MeasuredWindow, ReadReport> {
    const bad: TimeRange[] = [];
    let end: ReadReport["end"];
    for (const range of ranges) {
      const blocks = readPcm(this.audio.track, range, (time) => {
        if (time >= range.start && time < range.end) bad.push({ start: time, end: time });
      });
      let time = range.start;
      for await (const { start, samples } of cutWindows(toSpeechChunks(blocks, range.start))) {
        time = start + samples.length / SAMPLE_RATE;
        checkLength(time);
        yield { start, samples: levelled ? level(samples) : samples, envelope: measureEnvelope(samples, SAMPLE_RATE) };
      }
      if (time < range.end - 0.01) {
        end = { time, early: await this.audio.endsEarly(time) };
        break;
      }
    }
    return { damage: mergeRanges(bad, DAMAGE_GAP), end };
  }
}
