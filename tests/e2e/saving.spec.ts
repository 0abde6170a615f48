import type { Editor } from "@/lib/opencut/editor";
import type { EditorError } from "@/lib/opencut/editor-error";
import type { Operation, Plan } from "@/lib/timeline/plan";
import { toTicks } from "@/lib/timeline/snapshot";
import { BridgeProbe } from "../support/bridge-probe";
import { send } from "../support/chat";
import { EditorDriver } from "../support/editor-driver";
import { expect, inBothShapes, isRealOpenCut, test } from "../support/fixtures";
import { limitStorage } from "../support/full-storage";
import { silentWav } from "../support/long-talk";
import { speech } from "../support/speech";
import { seedTranscript } from "../support/stored-data";
import { speak } from "../support/timeline";

const look = { fontFamily: "Arial", fontSize: 5, bold: true, color: "#ffffff", x: 0, y: 0, box: null };
const marker: Operation = { type: "setBookmarks", bookmarks: [{ time: toTicks(1) }] };
const captions: Operation = {
  type: "setTextTrack",
  trackId: "captions",
  name: "Captions",
  clips: [{ start: 0, duration: toTicks(1), content: "Hi", look }],
};
const trim = (clipId: string, seconds: number): Operation => ({
  type: "slice",
  clipId,
  pieces: [{ offset: 0, duration: toTicks(seconds), start: 0 }],
});

type Write = Partial<Plan> | "mixDown" | "undo" | "redo";

/** Tries one write on the timeline as it is now. Gives "saved" or the error's code, after "shown" if it was. */
function attempt(probe: BridgeProbe, write: Write): Promise<string> {
  return probe.withEditor(async (editor: Editor, write) => {
    const { projectId, sceneId, revision } = await editor.getTimeline();
    const outcome: string[] = [];
    const onShown = () => outcome.push("shown");
    const progress = { signal: new AbortController().signal, onProgress() {} };
    try {
      if (write === "mixDown") await editor.mixDown("Mixed", progress, "mix");
      else if (typeof write === "string") await editor[write](onShown);
      else await editor.apply({ projectId, sceneId, revision, operations: [], ...write }, onShown);
      outcome.push("saved");
    } catch (error) {
      outcome.push((error as EditorError).code);
    }
    return outcome.join(", ");
  }, write);
}

const plansFor = (clipId: string): Partial<Plan>[] => [
  { operations: [trim(clipId, 2)] },
  { operations: [captions] },
  { operations: [marker] },
  { newSceneName: "Short" },
];

async function addTalk(editor: EditorDriver) {
  const asset = await editor.importMedia(speech("short").video);
  const [clipId = ""] = await editor.addClips({ asset, duration: 8 });
  await editor.save();
  return { asset, clipId };
}

inBothShapes(() => {
  test("nothing is written while another tab has the project, or over what it saved", async ({ extension, editor }) => {
    const { clipId } = await addTalk(editor);
    const { origin, projectId } = editor;
    const probe = await BridgeProbe.open(extension, editor.page);
    const writes: Write[] = [...plansFor(clipId), "mixDown", "undo", "redo"];
    const expectRefusals = async (code: string) => {
      const before = [await editor.scenes(), await editor.assets()];
      for (const write of writes) expect(await attempt(probe, write)).toBe(code);
      expect([await editor.scenes(), await editor.assets()]).toEqual(before);
    };

    const other = await EditorDriver.open(extension.context, origin, projectId);
    await expectRefusals("other-tab");

    await test.step("a tab that saved the same content, and went on to another project, is no obstacle", async () => {
      await other.save();
      await other.page.goto(`${origin}/projects`);
      await other.newProject();
      expect(await attempt(probe, { operations: [trim(clipId, 7)] })).toBe("shown, saved");
    });

    await test.step("a cut in each tab", async () => {
      await other.page.goto(`${origin}/editor/${projectId}`);
      await other.ready();
      await other.editTracks(({ main }) => Object.assign(main.elements[0] ?? {}, { duration: toTicks(5) }));
      await other.save();
      await other.page.close();
      await expectRefusals("outdated");
      await editor.reload({ save: false });
      expect((await editor.scene()).tracks.main.elements).toMatchObject([{ duration: toTicks(5) }]);
      expect(await attempt(probe, { operations: [trim(clipId, 4)] })).toBe("shown, saved");
    });

    await test.step("a project that was deleted elsewhere is not brought back", async () => {
      const list = await EditorDriver.open(extension.context, origin);
      await list.withCore(({ project }, id) => project.deleteProjects({ ids: [id] }), projectId);
      await expectRefusals("outdated");
    });
  });

  test("a change that OpenCut cannot save is undone and reported", async ({ extension, editorUrl }) => {
    const fillStorage = await limitStorage(extension.context, editorUrl);
    const editor = await EditorDriver.open(extension.context, editorUrl);
    const { clipId } = await addTalk(editor);
    const probe = await BridgeProbe.open(extension, editor.page);
    const before = await editor.scenes();
    const makeRoom = await fillStorage(editor.page);

    for (const plan of plansFor(clipId)) {
      expect(await attempt(probe, { ...plan, id: "card" })).toBe("shown, not-saved");
      expect(await editor.scenes()).toEqual(before);
    }
    expect(await attempt(probe, "mixDown")).toBe("not-saved");
    expect([await editor.scenes(), (await editor.assets()).length]).toEqual([before, 1]);
    expect((await probe.timeline()).applied).toEqual([]);

    await test.step("an edit made on top of it is not undone", async () => {
      await editor.withCore(({ command, save }) => {
        const { flush } = save;
        save.flush = () => {
          save.flush = flush;
          command.execute({ command: { execute() {}, undo() {}, redo() {} } });
          return save.flush();
        };
      });
      expect(await attempt(probe, { operations: [captions] })).toBe("shown, left-unsaved");
      expect(await editor.texts()).toHaveLength(1);
      await editor.undo();
      expect(await attempt(probe, "undo")).toBe("shown, left-unsaved");
    });

    await makeRoom();
    expect(await attempt(probe, { operations: [trim(clipId, 3)] })).toBe("shown, saved");
    await editor.reload({ save: false });
    expect((await editor.scene()).tracks).toMatchObject({
      overlay: [],
      main: { elements: [{ duration: toTicks(3) }] },
    });
  });

  test("changes in quick series are all applied, in order, without waiting for a save", async ({
    extension,
    editor,
  }) => {
    const { clipId } = await addTalk(editor);
    const probe = await BridgeProbe.open(extension, editor.page);
    const plans = [7, 6, 5, 4, 3, 2].map((seconds) => ({ id: `to ${seconds}`, operations: [trim(clipId, seconds)] }));
    await editor.withCore(({ save }) => {
      const flush = save.flush.bind(save);
      const released = new Promise((release) => Object.assign(globalThis, { release }));
      save.flush = () => released.then(flush);
    });

    const shown = await probe.withEditor(async (own, plans) => {
      let timeline = await own.getTimeline();
      const [saves, saved] = [[], []] as [Promise<unknown>[], string[]];
      for (const plan of plans) {
        const { projectId, sceneId, revision } = timeline;
        timeline = await new Promise((next, fail) => {
          saves.push(own.apply({ projectId, sceneId, revision, ...plan }, next).then(() => saved.push(plan.id), fail));
        });
      }
      Object.assign(globalThis, { allSaved: Promise.all(saves).then(() => saved) });
      return { applied: timeline.applied, saved: [...saved], isLatest: timeline === (await own.getTimeline()) };
    }, plans);
    const ids = plans.map(({ id }) => id);
    expect(shown).toEqual({ applied: ids, saved: [], isLatest: true });
    expect(await attempt(probe, { revision: "older" })).toBe("stale");

    await editor.page.evaluate("release()");
    expect(await probe.page.evaluate("allSaved")).toEqual(ids);
    await editor.reload({ save: false });
    expect((await editor.scene()).tracks.main.elements).toMatchObject([{ duration: toTicks(2) }]);

    await test.step("a reload before the save is not reported as success", async () => {
      await editor.withCore(({ save }) => void Object.assign(save, { flush: () => new Promise(() => {}) }));
      const outcome = attempt(probe, { operations: [captions] });
      await expect.poll(() => editor.texts()).toHaveLength(1);
      await editor.reload({ save: false });
      expect(await outcome).toBe("shown, unconfirmed");
    });
  });

  test("the project tells which plans stand, whenever the panel closes", async ({ extension, editor }) => {
    const { clipId } = await addTalk(editor);
    const closing = await BridgeProbe.open(extension, editor.page);
    await closing.withEditor(
      async (own, operations) => {
        const { projectId, sceneId, revision } = await own.getTimeline();
        await new Promise((shown) => own.apply({ id: "cut", projectId, sceneId, revision, operations }, shown));
      },
      [trim(clipId, 4)],
    );
    await closing.page.close();

    const probe = await BridgeProbe.open(extension, editor.page);
    const applied = async () => (await probe.timeline()).applied;
    expect(await applied()).toEqual(["cut"]);
    const { id: sceneId } = await editor.scene();
    await probe.apply([marker], { id: "marker" });
    await probe.apply([], { id: "scene", newSceneName: "Short" });
    await editor.switchToScene(sceneId);
    expect(await attempt(probe, "mixDown")).toBe("saved");
    await editor.switchToScene(sceneId);

    const ids = ["cut", "marker", "scene", "mix"];
    for (const count of [3, 2, 1, 0]) {
      await editor.undo();
      expect(await applied()).toEqual(ids.slice(0, count));
    }
    for (const _ of ids) expect(await attempt(probe, "redo")).toBe("shown, saved");
    await editor.reload({ save: false });
    expect(await applied()).toEqual(ids);
  });

  test("a file is put on the timeline as OpenCut would put it", async ({ extension, editor }) => {
    const video = await editor.importMedia(speech("short").video);
    const sound = await editor.importMedia(silentWav("Song.wav", 3));
    await editor.setProject({ canvasSize: { width: 100, height: 100 } });
    const probe = await BridgeProbe.open(extension, editor.page);
    const add = ({ id }: { id: string }) => probe.apply([{ type: "addAsset", assetId: id }]);

    expect((await add(video)).canvas).toEqual({ width: 320, height: 180 });
    await add(sound);
    const ours = (await editor.scene()).tracks;
    const settings = await editor.withCore(({ project }) => project.getActiveOrNull()?.settings);
    const duration = toTicks(video.duration ?? 0);
    expect((await add(video)).tracks).toMatchObject([
      { isMain: true, clips: [0, duration].map((start) => ({ assetId: video.id, start, duration, audible: true })) },
      { kind: "audio", clips: [{ assetId: sound.id, start: 0, duration: toTicks(3), audible: true }] },
    ]);
    expect(await attempt(probe, { operations: [{ type: "addAsset", assetId: "gone" }] })).toBe("missing-file");
    for (const _ of [video, sound, video]) await editor.undo();
    expect((await editor.scene()).tracks).toMatchObject({ main: { elements: [] }, audio: [] });
    if (!isRealOpenCut) return;

    await editor.setProject({ canvasSize: { width: 100, height: 100 }, fps: { numerator: 1, denominator: 1 } });
    await editor.page.bringToFront();
    for (const { name } of [video, sound]) {
      const tile = editor.page.locator(".group", { has: editor.page.getByTitle(name) }).last();
      await tile.hover();
      await tile.getByRole("button").first().click();
    }
    const withoutIds = (value: unknown): unknown =>
      JSON.parse(JSON.stringify(value), (key, field) => (key === "id" ? undefined : field));
    expect(withoutIds(ours)).toEqual(withoutIds((await editor.scene()).tracks));
    expect(settings).toEqual(await editor.withCore(({ project }) => project.getActiveOrNull()?.settings));
  });
});

test("the panel says why cuts were not made, and makes them once that is cured", async ({ extension, editorUrl }) => {
  const fillStorage = await limitStorage(extension.context, editorUrl);
  const editor = await EditorDriver.open(extension.context, editorUrl);
  const panel = await extension.openPanel(editor);
  const { asset } = await addTalk(editor);
  const words = speak("[0.4] Hello and welcome. Um, today I show my garden.");
  await seedTranscript(panel, { source: editor.sourceOf(asset), words, duration: 9 });
  const cards = panel.getByRole("log").getByRole("group", { name: "Remove fillers", exact: true });
  const card = cards.last();
  const removeFillers = async (outcome: string) => {
    const count = await cards.count();
    await send(panel, "/fillers");
    await expect(cards).toHaveCount(count + 1);
    await card.getByRole("button", { name: "Remove 1 filler" }).click();
    await expect(card).toContainText(outcome);
    return (await editor.scene()).tracks.main.elements.length;
  };

  const other = await EditorDriver.open(extension.context, editor.origin, editor.projectId);
  await panel.bringToFront();
  expect(await removeFillers("also open in another tab")).toBe(1);
  await other.page.close();
  const makeRoom = await fillStorage(editor.page);
  expect(await removeFillers("OpenCut could not save the change")).toBe(1);
  await makeRoom();
  expect(await removeFillers("Made 1 cut")).toBe(2);
  await editor.reload({ save: false });
  expect((await editor.scene()).tracks.main.elements).toHaveLength(2);
});
