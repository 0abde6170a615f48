import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Asset } from "@/lib/opencut/editor";
import { send } from "../support/chat";
import type { EditorDriver } from "../support/editor-driver";
import { ffmpeg } from "../support/ffmpeg";
import { expect, inBothShapes, isRealOpenCut, test } from "../support/fixtures";
import { animations, channel } from "../support/keyframes";
import { readSound, secondsOf, toneAt } from "../support/sound";

/** The tone rises from 300 Hz by 100 Hz a second, so its pitch tells which moment of the source is playing. */
const sourceTime = (hertz: number) => (hertz - 300) / 100;
const SWEEP = "aevalsrc=0.4*sin(2*PI*(300*t+50*t*t)):s=48000:d=12:c=stereo";

/** Timeline seconds, then the source's seconds, speed and decibels there. */
const EXPECTED = [
  [0.5, 0.5, 1, 0],
  [1.06, 3.06, 1, -6],
  [1.94, 3.94, 1, -6],
  [2.5, 5.75, 1.5, 0],
  [3.25, 8.25, 1, -5],
  [3.75, 8.75, 1, -15],
  [4.5, 2.5, 1, 0],
] as const;

async function importSweep(editor: EditorDriver, folder: string): Promise<Asset> {
  mkdirSync(folder, { recursive: true });
  await ffmpeg(folder, `-f lavfi -i color=blue:s=64x36:r=4:d=12 -f lavfi -i ${SWEEP} -pix_fmt yuv420p sweep.mp4`);
  const asset = await editor.importMedia(join(folder, "sweep.mp4"));
  await editor.setProject({ fps: { numerator: 4, denominator: 1 } });
  return asset;
}

async function expectEditedSound(path: string): Promise<void> {
  const sound = await readSound(path);
  expect(secondsOf(sound)).toBeCloseTo(6, 1);
  for (const [time, source, rate, decibels] of EXPECTED) {
    const { hertz, amplitude } = toneAt(sound, time, 0.06);
    expect(Math.abs(sourceTime(hertz / rate) - source), `the source's time at ${time} s`).toBeLessThan(0.02);
    expect(20 * Math.log10(amplitude / 0.4), `the level at ${time} s`).toBeCloseTo(decibels, -0.3);
  }
  expect(toneAt(sound, 5.5).amplitude).toBeLessThan(0.001);
}

inBothShapes(() => {
  test("a cut scene exports its sound with the panel closed, and mixed down without our help", async ({
    extension,
    editor,
  }, { outputDir }) => {
    const asset = await importSweep(editor, outputDir);
    const fade = animations(await editor.shape(), { volume: channel([0, 0], [1, -20]) });
    await editor.addClips(
      { asset, duration: 1 },
      { asset, start: 1, trimStart: 3, duration: 1, settings: { volume: -6 } },
      { asset, start: 2, trimStart: 5, duration: 1, rate: 1.5 },
      { asset, start: 3, trimStart: 8, duration: 1, fields: { animations: fade } },
      { asset, start: 4, trimStart: 2, duration: 1, fields: { isSourceAudioEnabled: false } },
      { asset, start: 4, trimStart: 2, duration: 1, type: "audio" },
      { asset, start: 5, trimStart: 9, duration: 1, settings: { muted: true } },
    );
    await editor.reload();
    const before = [await editor.scenes(), await editor.assets()];
    let workers = 0;
    editor.page.on("worker", () => workers++);

    await expectEditedSound(await editor.export());
    expect(workers).toBe(1);
    expect([await editor.scenes(), await editor.assets()]).toEqual(before);

    const panel = await extension.openPanel(editor);
    await send(panel, "/mixdown Final");
    await expect(panel.getByRole("group", { name: "Mix down for export" })).toContainText("“Final” is open");
    await panel.close();
    await editor.reload();
    expect(await editor.scenes()).toMatchObject([before[0]?.[0], { name: "Final" }]);
    workers = 0;
    await expectEditedSound(await editor.export());
    expect(workers).toBe(0);
  });
});

test("cuts at a changed speed keep their pitch and timing as in OpenCut's own mix", async ({ editor }, {
  outputDir,
}) => {
  test.skip(!isRealOpenCut, "The stand-in cannot keep pitch.");
  const asset = await importSweep(editor, outputDir);
  const fast = { asset, duration: 2, rate: 1.5, fields: { retime: { rate: 1.5, maintainPitch: true } } };
  await editor.addClips(fast, { ...fast, start: 2, trimStart: 7 });
  const mixed = await readSound(await editor.export());
  // The extension keeps out of an unknown version. OpenCut's own stretching runs late, in its preview too.
  await editor.setProject({ version: 0 });
  const own = await readSound(await editor.export());
  for (const time of [1, 3]) {
    expect(Math.abs(toneAt(mixed, time, 0.3).hertz - toneAt(own, time, 0.3).hertz)).toBeLessThan(8);
  }
});
