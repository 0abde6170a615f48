import { statSync } from "node:fs";
import { toTicks } from "@/lib/timeline/snapshot";
import { BridgeProbe } from "../support/bridge-probe";
import { EditorDriver } from "../support/editor-driver";
import { expect, inBothShapes, test } from "../support/fixtures";
import { speech } from "../support/speech";

const video = speech("short").video as string;

inBothShapes(() => {
  test("reads a project, follows it through reloads and tabs, and stays tied to it", async ({ extension, editor }) => {
    const probe = await BridgeProbe.open(extension);
    await editor.page.bringToFront();
    const { projectId, origin } = editor;
    await expect
      .poll(() => probe.state())
      .toMatchObject({ status: "editor", context: { origin, projectId, writable: true, assets: [] } });

    const asset = await editor.importMedia(video);
    await editor.addClips(
      { asset, duration: 3, trimStart: 1, rate: 1.5, settings: { volume: -6 } },
      { asset, start: 3, duration: 2, fields: { isSourceAudioEnabled: false } },
      { asset, type: "audio", start: 3, duration: 2, settings: { muted: true } },
      { text: "Title", duration: 2, settings: { fontSize: 7, "transform.positionY": 40, "background.enabled": true } },
    );
    await expect.poll(() => probe.state()).toMatchObject({ context: { assets: [asset] } });
    const timeline = await probe.timeline();
    expect(timeline.tracks).toMatchObject([
      {
        kind: "text",
        clips: [{ text: { content: "Title", look: { fontSize: 7, y: 40, box: { color: "#000000" } } } }],
      },
      {
        isMain: true,
        clips: [
          {
            assetId: asset.id,
            duration: toTicks(3),
            trimStart: toTicks(1),
            rate: 1.5,
            gainDecibels: -6,
            audible: true,
          },
          { start: toTicks(3), audible: false },
        ],
      },
      { kind: "audio", clips: [{ audible: false }] },
    ]);

    await test.step("a reload keeps the editor, the revision and the file", async () => {
      await editor.reload();
      expect(await probe.timeline()).toEqual(timeline);
      const size = await probe.withEditor(
        async (own, id) => (await (await own.getAssetFile(id)).arrayBuffer()).byteLength,
        asset.id,
      );
      expect(size).toBe(statSync(video).size);
      await expect(probe.withEditor((own) => own.getAssetFile("gone"))).rejects.toThrow("no longer in the project");
    });

    await test.step("the playhead moves, plays a stretch, and is reported", async () => {
      await probe.withEditor((own) => own.seek(2.5));
      expect(await editor.playhead()).toEqual({ time: 2.5, playing: false });
      const stoppedAt = await probe.withEditor(
        (own) =>
          new Promise<number>((resolve) => {
            let played = false;
            own.subscribe((event) => {
              if (event.type !== "playback") return;
              if (played && !event.playing) resolve(event.time);
              played ||= event.playing;
            }, new AbortController().signal);
            void own.play({ start: 0.5, end: 1.5 });
          }),
      );
      expect(stoppedAt).toBeCloseTo(1.5, 1);
    });

    await test.step("the state follows the active tab, and the first editor stays with its own", async () => {
      const other = await EditorDriver.open(extension.context, origin);
      await expect.poll(() => probe.state()).toMatchObject({ context: { projectId: other.projectId } });
      expect((await probe.timeline()).projectId).toBe(projectId);
      await other.page.goBack();
      await expect.poll(() => probe.state()).toEqual({ status: "no-project" });
      await other.page.goto("about:blank");
      await expect.poll(() => probe.state()).toEqual({ status: "not-editor" });
      await other.page.close();
    });

    await test.step("another project in the same tab is not reachable through the first editor", async () => {
      await editor.page.bringToFront();
      await editor.newProject();
      await expect.poll(() => probe.state()).toMatchObject({ context: { projectId: editor.projectId, assets: [] } });
      await expect(probe.timeline()).rejects.toThrow("no longer open");
    });
  });
});
