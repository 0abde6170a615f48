import type { AudioSource } from "@/lib/audio/audio-source";
import { MediaError, NoAudioTrackError } from "@/lib/audio/media-error";
import { selectWindows } from "@/lib/audio/select-windows";
import { SAMPLE_RATE } from "@/lib/audio/speech-window";
import type { RunJob } from "@/lib/jobs/client";
import { checkWritten, provideModels } from "@/lib/jobs/provide-models";
import { JobQueue } from "@/lib/jobs/queue";
import type { JobEnd, JobOrder, JobProgress } from "@/lib/messaging/job-protocol";
import { type ModelId, modelFor } from "@/lib/models/catalogue";
import { markVerified } from "@/lib/models/model-store";
import { SPEAKER_MODELS } from "@/lib/models/speaker-models";
import { Failure } from "@/lib/results/failure";
import type { Recipe } from "@/lib/storage/run";
import { overlapping } from "@/lib/timeline/cuts/spoken";
import { measureEnvelope } from "@/lib/transcript/envelope";
import { wordsIn } from "@/lib/transcript/ranges";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { Word } from "@/lib/transcript/word";
import { hearTurns, type Turn } from "../speakers/made-up";

export interface Recording {
  words: Word[];
  duration: number;
  /** Where the sound stops, if the picture goes on. */
  soundEnd?: number;
  /** Who speaks when. By default, one person throughout. */
  turns?: Turn[];
  /** How loud the word at this second is, from 0 to 1. */
  gainAt?(time: number): number;
  kind?: RecordingKind | "soundless" | "broken";
}

const CONFIDENCE: Record<string, number> = { "whisper-tiny": 0.7, "whisper-base": 0.8, "whisper-small": 0.9 };

/** Which model wrote a word, and for which language: "whisper-base de". */
export const authorOf = ({ confidence, language }: Word): string =>
  `${Object.keys(CONFIDENCE).find((model) => CONFIDENCE[model] === confidence) ?? "user"} ${language}`;

/** As a speech model does, it garbles a word that the window's edge runs through. */
function hear({ words }: Recording, window: TimeRange, { model, language, translate }: Recipe): Word[] {
  return wordsIn(words, window).map((word) => ({
    ...word,
    text: word.start < window.start || word.end > window.end ? "garbled" : translate ? `en:${word.text}` : word.text,
    confidence: CONFIDENCE[model] ?? 0.6,
    language: translate ? "en" : (language ?? word.language),
    measured: !translate,
  }));
}

const TONE = Float32Array.from({ length: 30 * SAMPLE_RATE }, (_, at) => 0.1 * Math.sin(at / 3));

/** A tone under each word, and silence between them. */
async function* sound({ words, duration, soundEnd = duration, gainAt }: Recording, range: TimeRange) {
  for (let start = range.start; start < Math.min(soundEnd, range.end); start += 30) {
    const end = Math.min(start + 30, soundEnd, range.end);
    const at = (time: number) => Math.round((Math.max(start, Math.min(end, time)) - start) * SAMPLE_RATE);
    const samples = new Float32Array(at(end));
    for (const word of overlapping(words, { start, end })) {
      const tone = TONE.subarray(0, at(word.end) - at(word.start));
      samples.set(gainAt ? tone.map((value) => value * gainAt(word.start + 0.1)) : tone, at(word.start));
    }
    yield { start, samples };
  }
}

/** From then on, speakers are found with each transcript. */
export async function storeSpeakerModels(): Promise<void> {
  for (const { id } of SPEAKER_MODELS) await markVerified(id);
}

/** The real queue, windows and storage, around a speech model that knows what each recording says. */
export class Engine {
  /** Every window that was transcribed. */
  readonly heard: (TimeRange & { assetId: string; recipe: Recipe })[] = [];
  readonly orders: JobOrder[] = [];
  readonly storedModels = new Set<string>(Object.keys(CONFIDENCE));
  releases = 0;
  /** May wait or throw. */
  beforeWindow = async (_window: TimeRange, _signal: AbortSignal): Promise<void> => {};
  /** How many windows were listened to for voices. */
  listened = 0;
  beforeListening = async (): Promise<void> => {};
  private opened!: Recording;
  private readonly listeners = new Set<(id: string, state: JobProgress | JobEnd) => void>();
  private idle: Promise<void> = Promise.resolve();
  private readonly queue: JobQueue;

  constructor(readonly recordings: Record<string, Recording>) {
    const engine = this;
    let becomeIdle = () => {};
    const models = {
      isStored: async (id: ModelId) => this.storedModels.has(id),
      checkSource: async () => {},
      download: async (id: ModelId) => void this.storedModels.add(id),
    };
    this.queue = new JobQueue(
      {
        openAudio: async ({ name }) => this.open(name),
        listeners: {
          size: 2,
          release() {},
          async listen({ start, samples }) {
            const end = start + samples.length / SAMPLE_RATE;
            const { turns = [{ start, end, person: 0 }] } = engine.opened;
            await engine.beforeListening();
            engine.listened++;
            const inside = turns.map((turn) => ({
              ...turn,
              start: Math.max(start, turn.start),
              end: Math.min(end, turn.end),
            }));
            return hearTurns(inside.filter((turn) => turn.end - turn.start > 0.2));
          },
        },
        recognizers: {
          release: () => void this.releases++,
          async prepare(order) {
            const findLanguage = async () => engine.recordings[order.file.name].words[0]?.language;
            if (!order.recipe.server) await provideModels(order, { ...models, findLanguage });
          },
          load: async (order) => ({
            backend: "wasm",
            async *recognize(windows, _options, signal) {
              const {
                file: { name: assetId },
                recipe,
              } = order;
              for await (const { start, samples } of windows) {
                const window = { start, end: start + samples.length / SAMPLE_RATE };
                await engine.beforeWindow(window, signal);
                signal.throwIfAborted();
                const words = hear(engine.recordings[assetId], window, recipe);
                const lost = words.filter(
                  ({ language }) => recipe.model === "auto" && !engine.storedModels.has(modelFor(language)),
                );
                const unwritten = lost.map(({ start, end, language }) => ({ start, end, language }));
                const result = {
                  ...window,
                  words: words.filter((word) => !lost.includes(word)),
                  ...(lost[0] && { unwritten }),
                };
                await checkWritten(order, result, models);
                engine.heard.push({ ...window, assetId, recipe });
                yield result;
              }
            },
          }),
        },
      },
      {
        onBusy: (busy) => {
          if (busy) this.idle = new Promise((resolve) => (becomeIdle = resolve));
          else becomeIdle();
        },
        onUpdate: (id, state) => {
          for (const listener of this.listeners) listener(id, state);
        },
      },
    );
  }

  whenIdle(): Promise<void> {
    return this.idle;
  }

  classify = async ({ name }: File) => {
    const { kind = "speech" } = this.recordings[name];
    if (kind === "broken") throw new MediaError("The file is empty.");
    return kind;
  };

  runJob: RunJob = (order, signal, onProgress) =>
    new Promise((resolve, reject) => {
      const listener = (id: string, state: JobProgress | JobEnd) => {
        if (id !== order.id) return;
        if ("fraction" in state) return onProgress(state);
        this.listeners.delete(listener);
        signal.removeEventListener("abort", cancel);
        if (state.stage === "done") resolve();
        else reject(new Failure(state.failure.code, state.failure.text, state.failure.remedy, state.failure.data));
      };
      const cancel = () => this.queue.cancel(order.id);
      signal.throwIfAborted();
      signal.addEventListener("abort", cancel);
      this.listeners.add(listener);
      this.orders.push(order);
      this.queue.start({ ...order });
    });

  private open(assetId: string): AudioSource {
    const recording = this.recordings[assetId];
    this.opened = recording;
    if (recording.kind === "soundless") throw new NoAudioTrackError("The file has no audio track.");
    if (recording.kind === "broken") throw new MediaError("The file is empty.");
    async function* windows(selection: Parameters<AudioSource["read"]>[0]) {
      for await (const window of selectWindows((range) => sound(recording, range), selection)) {
        yield { ...window, envelope: measureEnvelope(window.samples, SAMPLE_RATE) };
      }
    }
    const read: AudioSource["read"] = (selection) => ({ windows: windows(selection), report: { damage: [] } });
    return { duration: recording.duration, durationIsStated: true, trackNumber: 1, trackCount: 1, read };
  }
}
