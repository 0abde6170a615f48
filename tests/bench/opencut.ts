// Measures inside real OpenCut: OPENCUT_URL=... npm run bench:opencut -- [job|apply|series|export|unmixed]
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Asset } from "@/lib/opencut/editor";
import type { Operation, Piece } from "@/lib/timeline/plan";
import { toTicks } from "@/lib/timeline/snapshot";
import { ensureBuild } from "@/scripts/lib/build";
import { BridgeProbe } from "../support/bridge-probe";
import { EditorDriver } from "../support/editor-driver";
import { Extension } from "../support/extension";
import { ffmpeg } from "../support/ffmpeg";
import { readSound, secondsOf, toneAt } from "../support/sound";
import { timePanelJob } from "./panel-job";
import { measure } from "./peak-memory";
import { traceTasks } from "./task-trace";

const FOLDER = join(import.meta.dirname, "../../.cache/bench");

/** The tone climbs by 100 Hz a second and starts again every 20, so its pitch tells the source's time. */
const PERIOD = 20;
const SWEEP = "aevalsrc=0.4*sin(2*PI*(300*t+50*t*t)):s=48000:d=20:c=stereo,aloop=-1:960000";

interface Session {
  extension: Extension;
  editor: EditorDriver;
  asset: Asset;
  clipId: string;
}

/** A fresh browser, with a recording of that length as the timeline's one clip. */
async function withRecording<Result>(minutes: number, use: (session: Session) => Promise<Result>): Promise<Result> {
  const name = `sweep-${minutes}.mp4`;
  if (!existsSync(join(FOLDER, name))) {
    const inputs = `-f lavfi -i color=blue:s=64x36:r=1 -f lavfi -i ${SWEEP}`;
    await ffmpeg(FOLDER, `${inputs} -t ${minutes * 60} -g 5 -pix_fmt yuv420p -aac_coder fast ${name}`);
  }
  const extension = await Extension.launch();
  try {
    const editor = await EditorDriver.open(extension.context, process.env.OPENCUT_URL ?? "");
    const asset = await editor.importMedia(join(FOLDER, name));
    await editor.setProject({ fps: { numerator: 1, denominator: 1 }, canvasSize: { width: 64, height: 36 } });
    const [clipId = ""] = await editor.addClips({ asset, duration: minutes * 60 });
    return await use({ extension, editor, asset, clipId });
  } finally {
    await extension.close();
  }
}

/** Removes the last `removed` seconds of every `period`, keeping them on the shelf as a real cut does. */
function cutEvenly(clipId: string, cuts: number, period: number, removed: number): Operation[] {
  const [kept, gone] = [toTicks(period - removed), toTicks(removed)];
  const pieces = Array.from({ length: cuts }, (_, index): Piece[] => [
    { offset: index * (kept + gone), duration: kept, start: index * kept },
    { offset: index * (kept + gone) + kept, duration: gone, start: 0, shelf: `cut-${index}` },
  ]);
  return [{ type: "slice", clipId, pieces: pieces.flat() }];
}

function captionEvenly(count: number, seconds: number): Operation[] {
  const look = { fontFamily: "Arial", fontSize: 5, bold: true, color: "#ffffff", x: 0, y: 0, box: null };
  const duration = toTicks(seconds);
  const clips = Array.from({ length: count }, (_, index) => {
    const content = `Caption number ${index} of this recording`;
    return { start: index * duration, duration, content, look, note: { content } };
  });
  return [{ type: "setTextTrack", trackId: "captions", name: "Captions", clips }];
}

async function openProbe({ extension, editor }: Session): Promise<BridgeProbe> {
  const probe = await BridgeProbe.open(extension, editor.page);
  await editor.page.bringToFront();
  await probe.timeline();
  return probe;
}

function timeApply(cuts: number): Promise<object> {
  return withRecording(60, async (session) => {
    const { editor, clipId } = session;
    const drawn = () =>
      editor.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    const probe = await openProbe(session);
    const applying = await traceTasks(editor.page, async () => {
      await probe.apply(cutEvenly(clipId, cuts, 3600 / cuts, 0.5));
      await drawn();
    });
    const captioning = await traceTasks(editor.page, async () => {
      await probe.apply(captionEvenly(3 * cuts, 1000 / cuts));
      await drawn();
    });
    await probe.page.close();
    await editor.reload();
    await drawn();
    const reading = await traceTasks(editor.page, () => openProbe(session));
    return {
      cuts,
      "applied and drawn, s": applying.seconds,
      // OpenCut renders its timeline within the task that writes.
      "the write, ms": applying.milliseconds[0],
      "3 captions a cut, s": captioning.seconds,
      "our longest other task, ms": Math.max(...[applying, captioning].map(({ milliseconds }) => milliseconds[1] ?? 0)),
      "longest task of a first read, ms": reading.milliseconds[0],
    };
  });
}

/** Deletes a word near the start every half second, which moves every later clip, as a queue of actions would. */
function timeSeries(cuts: number): Promise<object> {
  return withRecording(60, async (session) => {
    const { editor, clipId } = session;
    const probe = await openProbe(session);
    const { id: trackId } = (await editor.scene()).tracks.main;
    // About the size of the notes that real cuts leave.
    const records = Array.from({ length: cuts }, (_, id) => ({ id, parts: Array(30).fill({ offset: 1_000_000 }) }));
    await probe.apply([
      ...cutEvenly(clipId, cuts, 3600 / cuts, 0.5),
      { type: "setTrackNote", trackId, note: { records } },
    ]);
    await editor.page.waitForTimeout(3000);
    const { shown, saved } = await probe.withEditor(async (own, word) => {
      const times = { shown: [] as number[], saved: [] as number[] };
      const saves = [];
      const start = performance.now();
      for (let index = 0; index < 20; index++) {
        const pressed = start + index * 500;
        await scheduler.postTask(() => {}, { delay: Math.max(0, pressed - performance.now()) });
        const { projectId, sceneId, revision, tracks } = await own.getTimeline();
        const [main] = tracks;
        const operations = (main?.clips ?? []).slice(index).map(
          ({ id, start, duration }, at): Operation => ({
            type: "slice",
            clipId: id,
            pieces: [
              at > 0
                ? { offset: 0, duration, start: start - word }
                : { offset: word, duration: duration - word, start },
            ],
          }),
        );
        operations.push({ type: "setTrackNote", trackId: main?.id ?? "", note: { ...main?.note, index } });
        const { promise, resolve, reject } = Promise.withResolvers();
        const applied = own.apply({ projectId, sceneId, revision, operations }, resolve);
        saves.push(applied.then(() => times.saved.push(performance.now() - pressed), reject));
        await promise;
        times.shown.push(performance.now() - pressed);
      }
      await Promise.all(saves);
      return times;
    }, toTicks(0.3));
    const summary = (times: number[]) => {
      const sorted = times.toSorted((a, b) => a - b).map(Math.round);
      return `${sorted[sorted.length >> 1]} (${sorted.at(-1)})`;
    };
    return { clips: cuts, "shown, median (worst) ms": summary(shown), [`${saved.length} saved, ms`]: summary(saved) };
  });
}

function timeExport(minutes: number, cuts: number, mixed: boolean): Promise<object> {
  return withRecording(minutes, async (session) => {
    const { extension, editor, clipId } = session;
    const period = (minutes * 60) / Math.max(1, cuts);
    const removed = cuts > 0 ? 1 : 0;
    if (cuts > 0) {
      const probe = await openProbe(session);
      await probe.apply(cutEvenly(clipId, cuts, period, removed));
      await probe.page.close();
    }
    // The extension keeps out of a project whose version it does not know.
    if (!mixed) await editor.setProject({ version: 0 });
    const { result, seconds, peakMegabytes } = await measure(extension.context, () => editor.export(3_600_000));

    const sound = await readSound(result);
    const errors = Array.from({ length: Math.max(1, cuts) }, (_, clip) =>
      [0.25, period - removed - 0.25].map((offset) => {
        const { hertz } = toneAt(sound, clip * (period - removed) + offset);
        return Math.abs((hertz - 300) / 100 - ((clip * period + offset) % PERIOD));
      }),
    );
    return {
      minutes,
      cuts,
      "export, s": Number(seconds.toFixed(1)),
      "peak, MB": peakMegabytes,
      "sound, s": secondsOf(sound),
      "worst sync error, ms": Math.round(Math.max(...errors.flat()) * 1000),
    };
  });
}

const RUNS: Record<string, (() => Promise<object>)[]> = {
  job: [() => timePanelJob(process.env.OPENCUT_URL, FOLDER)],
  apply: [100, 1000].map((cuts) => () => timeApply(cuts)),
  series: [() => timeSeries(640)],
  export: [0, 300].map((cuts) => () => timeExport(30, cuts, true)),
  unmixed: [0, 5, 15].map((cuts) => () => timeExport(5, cuts, false)),
};

if (!process.env.OPENCUT_URL) throw new Error("Set OPENCUT_URL to a running OpenCut.");
await ensureBuild();
mkdirSync(FOLDER, { recursive: true });
for (const [name, runs] of Object.entries(RUNS)) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  const rows = [];
  for (const run of runs) rows.push(await run());
  console.log(name);
  console.table(rows);
}
