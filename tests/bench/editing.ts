import { cpus } from "node:os";
import { expect, type Page } from "@playwright/test";
import { toTicks } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import { ensureBuild } from "@/scripts/lib/build";
import { startModelMirror } from "@/scripts/lib/model-mirror";
import { EditorDriver } from "../support/editor-driver";
import { Extension } from "../support/extension";
import { longTalk, silentWav } from "../support/long-talk";
import { startStandIn } from "../support/stand-in/server";
import { seedSettings, seedTranscript } from "../support/stored-data";
import { timeScrolling, timeUntil } from "./stopwatch";

const SIZES = { "18 min, 100 clips": 100, "3 h, 1,000 clips": 1000 };
const CLIP_SECONDS = 10.8;
/** What is left out of the recording after each clip. */
const GAP_SECONDS = 0.2;
const TEXT = "[role=application]";
const CARD = "[role=log] [role=group]:has(h2)";
const LAST_CARD = `${CARD}:not([data-old]):not(:has([role=progressbar]))`;

type Report = (name: string, milliseconds: number | number[], remark?: string) => void;

interface Bench {
  editor: EditorDriver;
  panel: Page;
  clips: number;
  report: Report;
}

async function repeat(times: number, measure: (round: number) => Promise<number>): Promise<number[]> {
  const results: number[] = [];
  while (results.length < times) results.push(await measure(results.length));
  return results;
}

const tab = (panel: Page, name: string) => panel.getByRole("tab", { name }).click();

/** A recording on a track of its own, in as many clips as the size asks for. */
async function addRecording({ editor, panel, clips }: Bench, name: string): Promise<void> {
  const duration = Math.ceil(clips * (CLIP_SECONDS + GAP_SECONDS));
  const asset = await editor.importMedia(silentWav(name, duration));
  await seedTranscript(panel, { source: editor.sourceOf(asset), words: longTalk(duration), duration });
  await editor.addClips(
    ...Array.from({ length: clips }, (_, index) => ({
      asset,
      track: name,
      start: index * CLIP_SECONDS,
      duration: CLIP_SECONDS,
      trimStart: index * (CLIP_SECONDS + GAP_SECONDS),
    })),
  );
}

/** Moves every clip later, which changes the time of every word. */
function followEdits({ editor, panel }: Bench): Promise<number[]> {
  return repeat(7, (round) =>
    timeUntil(panel, { selector: `${TEXT} time`, text: formatClock(round + 1) }, () =>
      editor.withCore(({ scenes, timeline }, ticks) => {
        const { tracks } = scenes.getActiveScene();
        const audio = tracks.audio.map((track) => ({
          ...track,
          elements: track.elements.map((clip) => ({ ...clip, startTime: clip.startTime + ticks })),
        }));
        const began = performance.timeOrigin + performance.now();
        timeline.updateTracks({ ...tracks, audio });
        return began;
      }, toTicks(1)),
    ),
  );
}

async function timeView(bench: Bench): Promise<void> {
  const { panel, report } = bench;
  const words = { selector: "[data-place]" };
  const coldOpen = async () => {
    await panel.reload({ waitUntil: "commit" });
    const shown = await panel.waitForFunction((selector) => {
      document.querySelectorAll("[role=tab]")[1]?.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
      return document.querySelector(selector) && performance.now();
    }, words.selector);
    return Number(await shown.jsonValue());
  };
  report("load the panel and open the view", await repeat(3, coldOpen));
  const open = async () => {
    await tab(panel, "Chat");
    return timeUntil(panel, words, () => tab(panel, "Transcript"));
  };
  report("open the view", await repeat(5, open));
  report("follow an edit", await followEdits(bench));

  await panel.getByRole("button", { name: "Search", exact: true }).click();
  const field = panel.getByRole("textbox", { name: "Search the transcript" });
  const queries = ["t", "cafe", "the old logo", "w", "before the deadline"];
  const search = async (round: number) => {
    const query = queries[round] ?? "";
    await field.fill(round === 0 ? "" : query.slice(0, -1));
    return timeUntil(panel, { selector: `search input[value="${query}"] + output`, text: "1 of" }, () =>
      field.press(query.slice(-1)),
    );
  };
  report("search, for each key", await repeat(queries.length, search));
  await field.press("Escape");
  report("scroll, for each frame", await timeScrolling(panel, TEXT, 150, 50));

  const cut = async (round: number) => {
    await panel.locator(`[data-place="${10 + round * 6}"]`).click();
    const struck = {
      selector: `${TEXT} p ${Array(round + 1)
        .fill("span:has(> del)")
        .join(" ~ ")}`,
    };
    return timeUntil(panel, struck, () => panel.keyboard.press("Delete"));
  };
  report("cut a word with Delete", await repeat(3, cut));
  await panel.locator('[data-place="2"]').dblclick();
  await panel.keyboard.type("Scribe");
  const corrected = { selector: "[data-place]", text: "Scribe" };
  report("correct a word", await timeUntil(panel, corrected, () => panel.keyboard.press("Enter")));
}

async function timeTools({ editor, panel, clips, report }: Bench): Promise<void> {
  await tab(panel, "Chat");
  const card = panel.locator(CARD).last();
  const run = async (request: string, name = request) => {
    await panel.locator(CARD).evaluateAll((cards) => {
      for (const old of cards) old.setAttribute("data-old", "");
    });
    const field = panel.getByRole("textbox", { name: "Message" });
    await field.fill(`${request} `);
    report(name, await timeUntil(panel, { selector: LAST_CARD }, () => field.press("Enter")));
    await expect(card.getByRole("alert")).toHaveCount(0);
  };
  /** Applies the list, then undoes it, so that every tool works on the same timeline. */
  const apply = async (name: string, label: RegExp) => {
    const button = card.getByRole("button", { name: label }).last();
    const what = await button.textContent();
    const sight = { selector: `${LAST_CARD} :is([role=status], [role=alert])`, text: "^(?!The timeline has changed)" };
    report(name, await timeUntil(panel, sight, () => button.click()), ` to ${what?.toLowerCase()}`);
    await expect(card.getByRole("alert")).toHaveCount(0);
    await editor.undo();
  };

  for (const request of ["/transcribe", "/timeline", "/search the old logo", "/read", "/export srt", "/export json"]) {
    await run(request);
  }
  await run("/replace old logo with new logo");
  await run("/uncorrect");
  await run("/track Speaker 1 is Ada");
  for (const [request, label] of [
    ["/fillers", /^Remove/],
    ["/pauses", /^Shorten/],
    ["/cut the old logo", /^Cut/],
    ["/mark the old logo", /^Add/],
  ] as const) {
    await run(request);
    await apply(`${request}: apply`, label);
  }
  await run("/retakes");
  await run("/restore");
  await run(`/keep 0-${clips}`, "/keep");
  await run("/captions");
  await run("/search about music", "/search about …, first time");
  await run("/search about travel", "/search about …, again");
}

await ensureBuild();
const site = await startStandIn("params");
const mirror = await startModelMirror({ keep: true });
const extension = await Extension.launch();
const table: Record<string, Record<string, string>> = {};
try {
  const settings = await extension.open("options.html");
  await seedSettings(settings, "transcription", { modelSource: "mirror", mirrorUrl: mirror.url });
  const section = settings.getByRole("region", { name: "Search by meaning" });
  await settings.getByLabel("Model source").and(settings.locator(":has(option[value=mirror]:checked)")).waitFor();
  await section.getByRole("button", { name: "Download" }).click();
  await section.getByRole("button", { name: "Delete" }).waitFor();
  await settings.close();

  for (const [size, clips] of Object.entries(SIZES)) {
    const report: Report = (name, milliseconds, remark = "") => {
      const sorted = [milliseconds].flat().sort((a, b) => a - b);
      const [median, worst] = [sorted[sorted.length >> 1], sorted.at(-1)].map((time) => time?.toFixed(0));
      table[name] = { ...table[name], [size]: sorted.length > 1 ? `${median} (${worst})` : `${median}${remark}` };
      console.error(`${size}: ${name}: ${table[name][size]}`);
    };
    const editor = await EditorDriver.open(extension.context, site.url);
    const panel = await extension.openPanel(editor);
    const bench = { editor, panel, clips, report };
    await addRecording(bench, "Talk.wav");
    await timeView(bench);
    await timeTools(bench);

    await tab(panel, "Transcript");
    await editor.editTracks((tracks) => Object.assign(tracks, { overlay: [], audio: [] }));
    for (const name of ["Host.wav", "Camera.wav"]) await addRecording(bench, name);
    await expect(panel.locator(`${TEXT} time`).first()).toHaveText("00:00");
    report("follow an edit, every word on two microphones", await followEdits(bench));
    await Promise.all([panel.close(), editor.page.close()]);
  }
} finally {
  await Promise.all([extension.close(), mirror.close(), site.close()]);
}
console.log(`${cpus().length} × ${cpus()[0]?.model}; stand-in editor`);
console.log("Milliseconds until the result is painted: median (worst).");
console.table(table);
