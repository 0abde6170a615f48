import type { Element } from "@/lib/opencut/page/core";
import type { Operation } from "@/lib/timeline/plan";
import { type TextLook, toTicks } from "@/lib/timeline/snapshot";
import { BridgeProbe } from "../support/bridge-probe";
import { EditorDriver } from "../support/editor-driver";
import { expect, inBothShapes, isRealOpenCut, test } from "../support/fixtures";
import { animations, channel } from "../support/keyframes";
import { speech } from "../support/speech";

const video = speech("short").video as string;
const box = { color: "#112233", paddingX: 10, paddingY: 20, cornerRadius: 5 };
const look: TextLook = { fontFamily: "Arial", fontSize: 6, bold: true, color: "#ffee00", x: 0, y: 60, box };

const piece = (offset: number, duration: number, start: number) => ({
  offset: toTicks(offset),
  duration: toTicks(duration),
  start: toTicks(start),
});

inBothShapes(() => {
  test("applies a plan as one exact undo step, in its own scene and project, or refuses it", async ({
    extension,
    editor,
  }) => {
    const asset = await editor.importMedia(video);
    const [first = "", second = "", sound = ""] = await editor.addClips(
      { asset, duration: 5, fields: { future: { kept: true } } },
      { asset, start: 5, trimStart: 5, duration: 3 },
      { asset, type: "audio", start: 1, trimStart: 1, duration: 1 },
    );
    const probe = await BridgeProbe.open(extension, editor.page);
    await editor.page.bringToFront();
    let original = await editor.scene();
    const cut: Operation[] = [
      { type: "slice", clipId: first, pieces: [piece(0, 1, 0), piece(2, 3, 1)] },
      { type: "slice", clipId: second, pieces: [piece(0, 3, 4)] },
      { type: "slice", clipId: sound, pieces: [{ ...piece(0, 1, 1), shelf: "sound" }] },
      {
        type: "setTextTrack",
        trackId: "captions",
        name: "Captions",
        clips: [{ start: 0, duration: toTicks(2), content: "<b>Hi</b>", look, note: { n: 1 } }],
      },
      { type: "setTrackNote", trackId: original.tracks.main.id, note: { cuts: [1] } },
      { type: "setBookmarks", bookmarks: [{ time: toTicks(2), note: "Here" }] },
    ];

    for (const ripple of [false, true]) {
      await editor.setRipple(ripple);
      const timeline = await probe.apply(cut);
      const changed = await editor.scene();
      expect(changed.tracks.main.elements).toMatchObject([
        { id: first, startTime: 0, duration: toTicks(1), future: { kept: true } },
        { startTime: toTicks(1), duration: toTicks(3), trimStart: toTicks(2), future: { kept: true } },
        { id: second, startTime: toTicks(4) },
      ]);
      expect(timeline).toMatchObject({
        tracks: [{ clips: [{ text: { content: "<b>Hi</b>", look }, note: { n: 1 } }] }, { note: { cuts: [1] } }],
        bookmarks: [{ time: toTicks(2), note: "Here" }],
      });
      await editor.undo();
      expect(await editor.scene()).toEqual(original);
      await editor.redo();
      expect(await editor.scene()).toEqual(changed);
      expect(await editor.withCore(({ command }) => command.isRippleEnabled)).toBe(ripple);
      await probe.withEditor((own) => own.undo());
    }

    await test.step("redo works after a redo of the editor's own, which makes new ids", async () => {
      await editor.setRipple(false);
      await editor.withCore(({ command, scenes, timeline }) => {
        const { tracks } = scenes.getActiveScene();
        const execute = () =>
          timeline.updateTracks({
            ...tracks,
            audio: tracks.audio.map((track) => ({ ...track, id: crypto.randomUUID() })),
          });
        command.execute({ command: { execute, redo: execute, undo: () => timeline.updateTracks(tracks) } });
      });
      const { revision } = await probe.apply(cut);
      for (const step of ["undo", "undo", "redo", "redo"] as const) await editor[step]();
      expect((await probe.timeline()).revision).toBe(revision);
      for (const step of ["undo", "undo"] as const) await editor[step]();
      original = await editor.scene();
    });

    await test.step("a refused plan changes nothing", async () => {
      const overlap: Operation = { type: "slice", clipId: second, pieces: [piece(0, 3, 3)] };
      await expect(probe.apply([...cut.slice(2), overlap])).rejects.toThrow("would overlap");
      await expect(probe.apply(cut, { revision: "older" })).rejects.toThrow("timeline has changed");
      await expect(probe.apply(cut, { sceneId: "other" })).rejects.toThrow("another scene");
      await editor.withCore(({ project }) => void Object.assign(project.getExportState(), { isExporting: true }));
      await expect(probe.apply(cut)).rejects.toThrow("is exporting");
      await editor.withCore(({ project }) => void Object.assign(project.getExportState(), { isExporting: false }));
      const version = await editor.withCore(({ project }) => project.getActiveOrNull()?.version);
      await editor.setProject({ version: 28 });
      await expect(probe.apply(cut)).rejects.toThrow("project format (28)");
      await editor.setProject({ version });
      expect(await editor.scene()).toEqual(original);
    });

    await test.step("a new scene leaves the original alone, and undo finds its own scene", async () => {
      const copy = await probe.apply(cut.slice(0, 2), { newSceneName: "Short" });
      expect(await editor.scenes()).toMatchObject([original, { id: copy.sceneId, name: "Short", isMain: false }]);
      const before = await editor.scenes();
      await probe.apply([{ type: "slice", clipId: second, pieces: [] }]);
      await editor.switchToScene(original.id);
      await editor.undo();
      expect(await editor.scenes()).toEqual(before);
      await editor.switchToScene(copy.sceneId);
      await editor.undo();
      expect(await editor.scenes()).toEqual([original]);
      expect(await editor.scene()).toEqual(original);
    });

    await test.step("a change outlives a reload, with what it shelved", async () => {
      const applied = await probe.apply(cut);
      await editor.reload();
      expect(await probe.timeline()).toEqual(applied);
      await probe.apply([{ type: "unshelve", key: "sound", pieces: [piece(0, 1, 1)] }]);
      expect((await editor.scene()).tracks.audio).toMatchObject(
        original.tracks.audio.map((track) => ({
          ...track,
          elements: track.elements.map(({ id: _, ...rest }) => rest),
        })),
      );
    });

    await test.step("undo spares what another tab has saved since", async () => {
      await editor.page.goto(`${editor.origin}/projects`);
      await editor.newProject();
      const own = await BridgeProbe.open(extension, editor.page);
      await own.apply(cut.slice(3, 4));
      const { projectId } = editor;
      await editor.page.goBack();
      // An autosave still pending here would overwrite the other tab's.
      await editor.page.getByRole("button", { name: "New project" }).first().waitFor();
      await editor.save();
      const other = await EditorDriver.open(extension.context, editor.origin, projectId);
      await other.addClips({ text: "From elsewhere", track: "Titles" });
      await other.save();
      await other.page.close();
      await editor.page.goForward();
      await editor.ready();
      const loaded = await editor.scene();
      expect(await editor.texts()).toHaveLength(2);
      await editor.undo();
      expect(await editor.scene()).toEqual(loaded);
    });

    await test.step("undo and redo in another project leave that one alone", async () => {
      await editor.newProject();
      const own = await BridgeProbe.open(extension, editor.page);
      await editor.page.bringToFront();
      await own.apply(cut.slice(3, 4));
      await own.apply([], { newSceneName: "Short" });
      await editor.newProject();
      const untouched = await editor.scenes();
      for (const step of ["undo", "undo", "redo", "redo"] as const) {
        await editor[step]();
        expect(await editor.scenes()).toEqual(untouched);
      }
    });
  });
});

test("a slice gives the clips of OpenCut's own split", async ({ extension, editor }) => {
  test.skip(!isRealOpenCut, "Only real OpenCut has its own split.");
  const asset = await editor.importMedia(video);
  const eased = { rightHandle: { dt: toTicks(1.5), dv: 0 } };
  const channels = {
    volume: channel([0, -30], [2, 0, "step"], [4, -10], [6, 0]),
    opacity: channel([0.5, 0, "bezier", eased], [3, 0.4, "bezier"], [5.5, 1]),
    "transform.rotate": channel([0, 10], [0.5, 0]),
  };
  const [clipId = ""] = await editor.addClips({
    asset,
    trimStart: 0.5,
    duration: 6,
    rate: 1.25,
    fields: { animations: animations(await editor.shape(), channels), future: 1 },
  });
  const probe = await BridgeProbe.open(extension, editor.page);
  await editor.page.bringToFront();
  const comparable = (elements: Element[]) =>
    JSON.parse(JSON.stringify(elements), (key, value) => {
      if (key === "id" || key === "name") return undefined;
      // Release 0.3.0 leaves fractions of a tick in handles, which then move the next split's values a little.
      if (key === "dt") return expect.closeTo(value, -0.7);
      return key === "value" || key === "dv" ? expect.closeTo(value, 4) : value;
    });

  for (const times of [[1], [2], [1.1, 2.5], [3.5, 4.7]]) {
    const edges = [0, ...times, 6];
    await probe.apply([
      {
        type: "slice",
        clipId,
        pieces: times
          .concat(6)
          .map((end, index) => piece(edges[index] ?? 0, end - (edges[index] ?? 0), edges[index] ?? 0)),
      },
    ]);
    const ours = (await editor.scene()).tracks.main.elements;
    await editor.undo();

    await editor.withCore(({ scenes, timeline }, splitTimes) => {
      for (const splitTime of splitTimes) {
        const { id: trackId, elements } = scenes.getActiveScene().tracks.main;
        Reflect.get(timeline, "splitElements").call(timeline, {
          elements: [{ trackId, elementId: elements.at(-1)?.id }],
          splitTime,
        });
      }
    }, times.map(toTicks));
    const theirs = (await editor.scene()).tracks.main.elements;
    expect(
      JSON.parse(JSON.stringify(ours), (key, value) => (key === "id" || key === "name" ? undefined : value)),
    ).toEqual(comparable(theirs));
    for (const _ of times) await editor.undo();
  }
});
