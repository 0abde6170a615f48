import { expect, test, vi } from "vitest";
import { cutWords, keepPassages, restoreCuts } from "@/lib/project/actions/cuts";
import { moveWords, type Side } from "@/lib/project/actions/move";
import { CleanUp } from "@/lib/stores/clean-up";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { findWordless } from "@/lib/timeline/cuts/wordless";
import { passageOf } from "@/lib/timeline/locate-passage";
import { toSeconds } from "@/lib/timeline/snapshot";
import type { Token } from "@/lib/timeline/tokens";
import { PATIENCE, recordingOf, setUpProject } from "@/tests/support/project/rig";
import { makeClip, makeTrack, speak } from "@/tests/support/timeline";

async function setUp(
  text = "One two three. [1.5] Four five six. [1.5] Seven eight nine.",
  tracks?: Parameters<typeof makeTrack>[1],
) {
  const recordings = { a: recordingOf(speak(text)) };
  const rig = await setUpProject({ recordings, transcribed: true, tracks: tracks && [makeTrack("main", tracks)] });
  const { session, editor } = rig;
  await session.refresh();
  /** From one word to another, as the timeline is now. */
  async function select(from: string, to = from) {
    const words = await rig.words();
    const index = (text: string) => words.findIndex((word) => word.text === text);
    return { words: words.slice(index(from), index(to) + 1), seen: editor.timeline };
  }
  type Selected = { words: Token[]; seen: typeof editor.timeline };
  const move = (what: Selected, side: Side, target: Selected) => session.run(moveWords, { ...what, side, target });
  return { ...rig, select, move };
}

test("edits that were asked for on one timeline are each made on what the last one left", async () => {
  const { session, select, move, text } = await setUp();
  const [five, one, middle] = [await select("five"), await select("One"), await select("Four", "six.")];
  const [pause] = findWordless(await session.transcripts.timeline());
  const results = await Promise.all([
    move(five, "before", one),
    session.run(cutWords, { words: [pause], seen: five.seen }),
    move(middle, "before", one),
    session.run(cutWords, middle),
  ]);
  expect(results.map(({ text }) => text)).toEqual([
    "Moved 0.4 s from 00:03 to 00:00.",
    "Made 1 cut. The video is 1.4 s shorter.",
    "Those words are no longer as they were on the timeline, so nothing was moved.",
    expect.stringMatching(/^Made 3 cuts/),
  ]);
  expect(await text()).toBe("One two three. Seven eight nine.");
});

test("a passage is not moved into itself", async () => {
  const { select, move, editor } = await setUp();
  const result = await move(await select("Four", "six."), "after", await select("five"));
  expect([result.text, editor.plans]).toEqual(["It is there already. Choose a place outside the passage.", []]);
});

test("/move takes times", async () => {
  const { ask, text } = await setUp();
  await ask("/move 5.3-6.6 to 0:00");
  expect(await text()).toBe("Seven eight nine. One two three. Four five six.");
  await ask("move 0 to 1.3 to the end");
  expect(await text()).toBe("One two three. Four five six. Seven eight nine.");
  expect((await ask("/move 0-1 to 5:00")).text).toMatch(/^The timeline ends at/);
});

test("captions go with their words, and an update mends one that a move went through", async () => {
  const { ask, select, move, editor, words } = await setUp();
  const captions = () =>
    editor.timeline.tracks.flatMap(({ clips }) => clips.filter(({ text }) => text)).map(({ text }) => text?.content);
  await ask("add captions");
  expect(captions()).toEqual(["One two three.", "Four five six.", "Seven eight nine."]);
  await move(await select("Seven", "nine."), "before", await select("One"));
  expect(captions()).toEqual(["Seven eight nine.", "One two three.", "Four five six."]);
  await move(await select("six."), "before", await select("Seven"));
  await ask("add captions");
  expect(captions().join(" ").replace(/\s+/g, " ")).toBe("six. Seven eight nine. One two three. Four five");
  const clips = editor.timeline.tracks.flatMap(({ clips }) => clips);
  for (const word of await words()) {
    const shown = clips.find(
      ({ text, start, duration }) =>
        text && toSeconds(start) < word.end && toSeconds(start + duration) >= word.end - 0.1,
    );
    expect(shown?.text?.content).toContain(word.text);
  }
});

test("collected passages keep their own words through cuts, moves and restores", async () => {
  const { session, select, move, text, editor } = await setUp();
  const transcript = await session.transcripts.timeline();
  const passages = [await select("Seven", "nine."), await select("One", "three.")].map(({ words }) =>
    passageOf(words, transcript),
  );
  await session.run(cutWords, await select("two"));
  await session.run(
    restoreCuts,
    listCuts(await session.transcripts.timeline()).map(({ id }) => id),
  );
  await session.run(cutWords, await select("eight"));
  await move(await select("five"), "after", await select("One"));
  await session.run(keepPassages, { sceneId: editor.timeline.sceneId, passages, name: "Short" });
  expect(await text()).toBe("Seven nine. One two three.");
});

test("of a repeated clip, the copy that was collected is kept, once", async () => {
  const { session, editor, words, text } = await setUp("One two three.", [
    makeClip({ duration: 2 }),
    makeClip({ start: 2, duration: 2, gainDecibels: -6 }),
  ]);
  const passages = [passageOf((await words()).slice(4), await session.transcripts.timeline())];
  await session.run(keepPassages, { sceneId: editor.timeline.sceneId, passages, name: "Short" });
  expect([await text(), editor.timeline.tracks[0].clips[0].gainDecibels]).toEqual(["two three.", -6]);
});

test("Clean up's ticks outlast an edit and the panel", async () => {
  const { session, select, open } = await setUp(
    "Well um hello there. [2] We bake some bread. We bake some bread. Uh bye.",
  );
  const shown = ({ state }: CleanUp) => state.getState().marks.map(({ kind, ticked }) => `${kind} ${ticked}`);
  const cleanUp = new CleanUp(session);
  cleanUp.open();
  expect(shown(cleanUp)).toEqual(["filler true", "pause true", "retake true", "filler true", "pause true"]);
  const { saved, marks } = cleanUp.state.getState();
  await cleanUp.tick(marks[1], false);
  // Of its 1.7 s, the retake that follows takes a little anyway.
  expect(saved - cleanUp.state.getState().saved).toBeCloseTo(1.57, 2);

  await session.run(cutWords, await select("there."));
  await session.refresh();
  expect(cleanUp.state.getState().isStale).toBe(true);
  await vi.waitUntil(() => !cleanUp.state.getState().isStale, PATIENCE);
  const expected = ["filler true", "pause false", "retake true", "filler true", "pause true"];
  expect(shown(cleanUp)).toEqual(expected);

  const later = open().session;
  await later.ready;
  const reopened = new CleanUp(later);
  reopened.open();
  await vi.waitFor(() => expect(shown(reopened)).toEqual(expected), PATIENCE);
});
