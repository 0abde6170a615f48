import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { correctWords, stepCorrections } from "@/lib/project/actions/corrections";
import { cutTicked, cutWords, nudgeCut, restoreCuts } from "@/lib/project/actions/cuts";
import { importScript } from "@/lib/project/actions/import-script";
import { moveWords } from "@/lib/project/actions/move";
import { setRecordings } from "@/lib/project/actions/recordings";
import { giveWords, renameSpeaker } from "@/lib/project/actions/speakers";
import { exportData } from "@/lib/storage/backup";
import { importData } from "@/lib/storage/import";
import { deleteProjectData } from "@/lib/storage/stored-data";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import { findMarks } from "@/lib/timeline/cuts/find-marks";
import { timelineEnd } from "@/lib/timeline/cuts/frames";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { findWordless } from "@/lib/timeline/cuts/wordless";
import { wordKey } from "@/lib/timeline/follow-words";
import { toSeconds, toTicks } from "@/lib/timeline/snapshot";
import type { TimelineWord } from "@/lib/timeline/timeline-word";
import { sourceRangeOfWord } from "@/lib/transcript/excerpt";
import { authorOf, storeSpeakerModels } from "@/tests/support/project/engine";
import { numberedTalk, PATIENCE, type Panel, setUpProject } from "@/tests/support/project/rig";
import { inRotation } from "@/tests/support/speakers/made-up";
import { makeClip, makeTrack } from "@/tests/support/timeline";

const RECORDINGS = {
  a: { ...numberedTalk(90, { language: "de", prefix: "a" }), turns: inRotation([0, 1], 90) },
  b: { ...numberedTalk(40, { prefix: "b" }), turns: inRotation([2], 40) },
  song: { words: [], duration: 200, kind: "music" as const },
};

const wordIdOf = ({ assetId, sourceStart }: TimelineWord) => `${assetId} ${sourceStart}`;
const voiceOf = ({ assetId, sourceStart }: TimelineWord) =>
  `${assetId} ${RECORDINGS[assetId as "a"].turns.findLast(({ start }) => start <= sourceStart + 0.01)?.person}`;

const cancelAfter = fc.option(fc.nat(2), { nil: undefined, freq: 2 });
const pick = fc.nat(1000);
/** A speaker that there is, or else a new name. */
const into = fc.option(pick, { nil: undefined, freq: 2 });
const step = <Kind extends string, Fields extends object>(
  kind: Kind,
  fields: { [Key in keyof Fields]: fc.Arbitrary<Fields[Key]> },
) => fc.record({ kind: fc.constant(kind), ...fields }) as fc.Arbitrary<{ kind: Kind } & Fields>;

const stepArbitrary = fc.oneof(
  {
    weight: 2,
    arbitrary: step("need words", {
      request: fc.constantFrom("transcribe a.mp4", "transcribe the timeline", "add captions", "/pauses"),
      cancelAfter,
    }),
  },
  {
    weight: 2,
    arbitrary: step("transcribe as", {
      model: fc.constantFrom("tiny", "base"),
      language: fc.constantFrom("de", "fr"),
      scope: fc.constantFrom("a.mp4", "the timeline"),
      cancelAfter,
    }),
  },
  step("translate", { cancelAfter }),
  step("read", { request: fc.constantFrom("show me the transcript", "/read") }),
  step("settings", { model: fc.constantFrom("whisper-tiny" as const, "whisper-small" as const) }),
  { weight: 3, arbitrary: step("correct", { pick }) },
  { weight: 2, arbitrary: step("script", { pick, answer: fc.constantFrom("keep", "replace") }) },
  step("undo correction", {}),
  step("name", { pick }),
  step("find speakers", { count: fc.constantFrom("", "3") }),
  { weight: 2, arbitrary: step("rename", { pick, into }) },
  { weight: 2, arbitrary: step("give", { pick, into }) },
  step("add", { assetId: fc.constantFrom("b" as const, "song" as const) }),
  step("extend", { seconds: fc.constantFrom(10, 30) }),
  { weight: 2, arbitrary: step("cut", { pick }) },
  step("restore", { pick }),
  {
    weight: 2,
    arbitrary: step("move", { pick, to: pick, side: fc.constantFrom("before" as const, "after" as const) }),
  },
  step("nudge", {
    pick,
    edge: fc.constantFrom("start" as const, "end" as const),
    by: fc.constantFrom(-1 as const, 1 as const),
  }),
  step("delete pause", { pick }),
  step("clean up", {}),
  step("undo", {}),
  step("back up", {}),
  step("import", { wipe: fc.boolean() }),
  step("reopen", {}),
);
type Step = typeof stepArbitrary extends fc.Arbitrary<infer Value> ? Value : never;

/** One user's sitting, with what they have done by hand written down apart from the product. */
class Sitting {
  /** Oldest step first: its words, by recording and time, and what was typed or imported for each. */
  private typed: { assetId: string; start: number; text: string; scripted?: true }[][] = [];
  /** Oldest first, what was said of speakers. The entries with a `step` can be undone. */
  private named: { step?: true; whole?: string; voices?: string[]; word?: string; from?: string; name: string }[] = [];
  /** Which of the two lists each step of the undo history is in. */
  private steps: ("typed" | "named")[] = [];
  private backup?: Blob;
  private counter = 0;
  private panel: Panel;

  constructor(private readonly rig: Awaited<ReturnType<typeof setUpProject>>) {
    this.panel = rig;
  }

  async take(step: Step): Promise<void> {
    const before = await this.heard();
    const mayReplace = await this.perform(step);
    await this.rig.engine.whenIdle();
    this.rig.engine.beforeWindow = async () => {};
    const after = await this.heard();

    // Nothing that the user did not ask for replaces a transcript, or takes a word from it.
    for (const [key, author] of before) {
      expect(after.has(key), `${key} is still there`).toBe(true);
      if (!mayReplace?.(key)) expect(after.get(key), key).toBe(author);
    }
    // Work done by hand is never lost or changed, and no run mixes with another or with a translation.
    const { spoken } = await this.panel.session.transcripts.words();
    for (const [assetId, { words }] of spoken) {
      const said = RECORDINGS[assetId as "a"].words;
      for (const { start, text } of words) {
        const own = this.typed.flat().findLast((word) => word.assetId === assetId && word.start === start);
        expect(text).toBe(own?.text ?? said.find((word) => word.start === start)?.text);
      }
      expect(new Set(words.filter(({ confidence }) => confidence < 1).map(authorOf)).size).toBeLessThanOrEqual(1);
    }
    const { words, timeline } = await this.panel.session.transcripts.timeline();
    for (const word of words) expect(word.speaker, word.text).toEqual(this.nameOf(word) ?? expect.any(String));
    expect(
      timeline.tracks.flatMap(({ clips }) => clips).filter(({ assetId }) => assetId === "song").length,
    ).toBeLessThanOrEqual(1);
  }

  /** What the user has called whoever says this word. The word's own name beats the recording's, and that its voice's. */
  private nameOf(word: TimelineWord): string | undefined {
    const names: { word?: string; voice?: string; whole?: string } = {};
    for (const { whole, voices, word: key, from, name } of this.named) {
      for (const level of ["word", "voice", "whole"] as const) if (from && names[level] === from) names[level] = name;
      if (key === wordIdOf(word)) names.word = name;
      if (voices?.includes(voiceOf(word))) names.voice = name;
      if (whole === word.assetId) names.whole = name;
    }
    return names.word ?? names.whole ?? names.voice;
  }

  /** Who wrote each word of each transcript. A correction hides that. */
  private async heard(): Promise<Map<string, string>> {
    const { spoken } = await this.panel.session.transcripts.words();
    const entries = [...spoken].flatMap(([assetId, { words, model }]) =>
      words.map(({ start }): [string, string] => [`${assetId} ${start}`, model]),
    );
    return new Map(entries);
  }

  /** Checks what each message says, and returns which words the user has asked to replace. */
  private async perform(step: Step): Promise<((key: string) => boolean) | undefined> {
    const { editor, engine, project } = this.rig;
    const { session, ask, words } = this.panel;
    const oneOf = <Item>(items: readonly Item[], index: number): Item | undefined => items[index % items.length];
    if ("cancelAfter" in step && step.cancelAfter !== undefined) this.rig.cancelAfter(step.cancelAfter, this.panel);

    switch (step.kind) {
      case "need words": {
        const result = await ask(step.request);
        if (result.status === "failed") return void expect(["cancelled", "no-speech"]).toContain(result.code);
        const isFile = step.request.endsWith("mp4");
        const { missing } = await session.transcripts.read(isFile ? { asset: project.assets[0] } : {});
        return void expect(missing).toEqual([]);
      }
      case "transcribe as": {
        const wasFinished = (await session.transcripts.words()).spoken.get("a")?.complete;
        const result = await ask(`transcribe ${step.scope} in ${step.language} with the ${step.model} model`);
        if (result.status === "failed") {
          expect(result.code).toBe("cancelled");
          // Of several files, one may have finished. A run that was itself broken off gives way to one that got further.
          return (key) => step.scope !== "a.mp4" || (key.startsWith("a ") && !wasFinished);
        }
        const own = (await words()).filter(({ assetId, confidence }) => assetId === "a" && confidence < 1);
        for (const word of own) expect(authorOf(word)).toBe(`whisper-${step.model} ${step.language}`);
        return (key) => step.scope !== "a.mp4" || key.startsWith("a ");
      }
      case "translate": {
        const { status } = await ask("translate a.mp4 to English");
        if (status === "done") expect((await session.transcripts.words()).translations.get("a")?.complete).toBe(true);
        return;
      }
      case "read": {
        const { length } = engine.orders;
        await ask(step.request);
        return void expect(engine.orders).toHaveLength(length);
      }
      case "settings":
        return void (await transcriptionSettings.update({ model: step.model }));
      case "correct": {
        const word = oneOf(await words(), step.pick);
        if (!word) return;
        const text = `typed${++this.counter}`;
        expect((await session.run(correctWords, { words: [sourceRangeOfWord(word)], text })).status).toBe("done");
        this.steps.push("typed");
        return void this.typed.push([{ assetId: word.assetId, start: word.sourceStart, text }]);
      }
      case "script": {
        const all = await words();
        const passage = all.slice(step.pick % Math.max(1, all.length - 12)).slice(0, 12);
        if (passage.length < 12) return;
        const lines = passage.map(({ assetId, sourceStart: start, text }) => ({ assetId, start, text: `${text}!` }));
        const isOwn = ({ assetId, start }: (typeof lines)[number]) => {
          const last = this.typed.flat().findLast((word) => word.assetId === assetId && word.start === start);
          return last !== undefined && !last.scripted;
        };
        let wasAsked = false;
        const stop = session.tasks.state.subscribe((tasks) => {
          for (const { question } of tasks.values()) {
            wasAsked ||= question !== undefined;
            question?.answer(step.answer);
          }
        });
        const result = await session.run(importScript, { text: lines.map(({ text }) => text).join(" ") });
        stop();
        const changed = lines.filter((line) => step.answer === "replace" || !isOwn(line));
        expect(wasAsked).toBe(lines.some(isOwn));
        expect(result.text).toContain(`changed ${changed.length} word`);
        this.steps.push("typed");
        return void this.typed.push(changed.map((line) => ({ ...line, scripted: true })));
      }
      case "undo correction": {
        const last = this.steps.pop();
        if (last === "typed") this.typed.pop();
        if (last === "named")
          this.named.splice(
            this.named.findLastIndex(({ step }) => step),
            1,
          );
        return void expect((await session.run(stepCorrections, "undo")).status).toBe(last ? "done" : "failed");
      }
      case "find speakers": {
        const asking = setInterval(() => this.panel.tasks()[0]?.question?.answer("keep"), 2);
        const result = await ask(`/speakers ${step.count}`).finally(() => clearInterval(asking));
        if (result.status === "failed") return void expect(result.code).toBe("no-speech");
        const { speakers } = await session.transcripts.timeline();
        return void expect(result.text).toMatch(new RegExp(`^${speakers.length} speakers?: ${speakers[0]}`));
      }
      case "rename":
      case "give": {
        const { words: all, speakers } = await session.transcripts.timeline();
        const word = oneOf(all, step.pick);
        const name = step.into === undefined ? `Name ${++this.counter}` : oneOf(speakers, step.into);
        if (!word || name === word.speaker) return;
        const isGiven = step.kind === "give";
        const result = await (isGiven
          ? session.run(giveWords, { words: [sourceRangeOfWord(word)], name })
          : session.run(renameSpeaker, { speaker: word.speaker, name }));
        expect(result.text).toMatch(isGiven ? /^Gave 1 word/ : speakers.includes(name) ? /^Merged/ : /is now/);
        // Until a recording's voices are found, only a name for all of it or for single words can be followed.
        const { voices: found } = await session.transcripts.words();
        const unnamed = all.filter(
          (other) => other.speaker === word.speaker && found.has(other.assetId) && !this.nameOf(other),
        );
        const change = isGiven ? { word: wordIdOf(word) } : { from: word.speaker, voices: unnamed.map(voiceOf) };
        this.named.push({ step: true, ...change, name });
        return void this.steps.push("named");
      }
      case "name": {
        const speech = (await session.transcripts.timeline()).recordings.filter(({ kind }) => kind === "speech");
        const { assetId } = oneOf(speech, step.pick) ?? {};
        if (!assetId) return;
        const name = `Name ${++this.counter}`;
        const { text } = await session.run(setRecordings, { assetIds: [assetId], speaker: name });
        for (const word of await words()) if (word.assetId === assetId) expect(text).toContain(word.speaker);
        return void this.named.push({ whole: assetId, name });
      }
      case "add": {
        const { assetId } = step;
        if (editor.timeline.tracks.some(({ id }) => id === assetId)) return;
        const end = toSeconds(timelineEnd(editor.timeline));
        const place =
          assetId === "song" ? { start: 0, duration: end, trimEnd: 200 - end } : { start: end, duration: 40 };
        return void editor.record((scene) =>
          scene.add(makeTrack(assetId, [makeClip({ assetId, kind: "audio", ...place })])),
        );
      }
      case "extend":
        return void editor.record((scene) =>
          scene.edit(({ tracks }) => {
            const clip = tracks.main.elements.at(-1);
            const more = Math.min(toTicks(step.seconds), clip?.trimEnd ?? 0);
            const isFree = !tracks.audio.some(({ id }) => id === "b");
            if (clip && isFree) Object.assign(clip, { duration: clip.duration + more, trimEnd: clip.trimEnd - more });
          }),
        );
      case "cut": {
        const all = await words();
        const word = oneOf(all, step.pick);
        if (!word) return;
        const result = await session.run(cutWords, { words: [word], seen: editor.timeline });
        expect(result.text).toMatch(/^Made 1 cut/);
        return void expect((await words()).map(({ text }) => text)).toEqual(
          all.filter((other) => other !== word).map(({ text }) => text),
        );
      }
      case "restore": {
        const cut = oneOf(listCuts(await session.transcripts.timeline()), step.pick);
        if (!cut) return;
        const { length } = await words();
        expect((await session.run(restoreCuts, [cut.id])).text).toBe("Restored 1 cut.");
        return void expect(await words()).toHaveLength(length + cut.words.length);
      }
      case "move": {
        const all = await words();
        const moved = all.slice(step.pick % all.length).slice(0, 3);
        const rest = all.filter((word) => !moved.includes(word));
        const target = oneOf(rest, step.to);
        if (!target) return;
        const seen = editor.timeline;
        const cuts = async () =>
          listCuts(await session.transcripts.timeline())
            .map(({ id }) => id)
            .sort();
        const before = await cuts();
        const result = await session.run(moveWords, {
          words: moved,
          seen,
          target: { words: [target], seen },
          side: step.side,
        });
        const expected = rest.toSpliced(rest.indexOf(target) + Number(step.side === "after"), 0, ...moved);
        expect((await words()).map(wordKey)).toEqual(expected.map(wordKey));
        expect(result.status).toBe(editor.timeline === seen ? "failed" : "done");
        return void expect(await cuts()).toEqual(before);
      }
      case "nudge": {
        const cut = oneOf(listCuts(await session.transcripts.timeline()), step.pick);
        if (!cut) return;
        const seen = editor.timeline;
        const result = await session.run(nudgeCut, { id: cut.id, edge: step.edge, by: step.by });
        if (result.status === "failed")
          return void expect([result.code, editor.timeline]).toEqual(["bad-argument", seen]);
        const now = listCuts(await session.transcripts.timeline()).find(({ id }) => id === cut.id);
        return void expect(result.text).toBe(`The cut is now ${Math.round((now?.duration ?? 0) * 30)} frames long.`);
      }
      case "delete pause": {
        const all = await words();
        const pause = oneOf(findWordless(await session.transcripts.timeline()), step.pick);
        if (!pause) return;
        expect((await session.run(cutWords, { words: [pause], seen: editor.timeline })).text).toMatch(/^Made 1 cut/);
        return void expect((await words()).map(wordKey)).toEqual(all.map(wordKey));
      }
      case "clean up": {
        const transcript = await session.transcripts.timeline();
        const marks = findMarks(transcript, 0.5).filter(({ ticked }) => ticked);
        if (marks.length === 0) return;
        const items = marks.flatMap(({ ranges }) => ranges.map((range) => ({ ...range, ticked: true })));
        expect((await session.run(cutTicked, { ...transcript.timeline, items })).status).toBe("done");
        const marked = marks.flatMap(({ tokens }) => tokens);
        const kept = transcript.words.filter((word) => !marked.includes(word));
        return void expect((await words()).map(wordKey)).toEqual(kept.map(wordKey));
      }
      case "undo":
        return void (await editor.undo());
      case "back up":
        this.backup = await exportData(project);
        return;
      case "import": {
        const file = step.wipe ? await exportData(project) : this.backup;
        if (!file) return;
        const wasFinished = (await session.transcripts.words()).spoken.get("a")?.complete;
        this.panel.close();
        if (step.wipe) await deleteProjectData(project);
        await importData(file);
        await this.reopen();
        return (key) => !step.wipe && !(key.startsWith("a ") && wasFinished);
      }
      case "reopen":
        this.panel.close();
        return void (await this.reopen());
    }
  }

  private async reopen(): Promise<void> {
    this.panel = this.rig.open();
    await vi.waitUntil(() => !this.panel.agent.log.state.getState().loading, PATIENCE);
  }
}

const RUNS = Number(process.env.SEQUENCES ?? 40);

test(
  "no sequence of actions loses hand work, replaces a transcript unasked, or reports what did not happen",
  async () => {
    await storeSpeakerModels();
    await fc.assert(
      fc.asyncProperty(fc.array(stepArbitrary, { minLength: 8, maxLength: 24, size: "max" }), async (steps) => {
        await transcriptionSettings.update(transcriptionSettings.defaults);
        const tracks = [makeTrack("main", [makeClip({ trimStart: 20, duration: 15, trimEnd: 55 })])];
        const sitting = new Sitting(await setUpProject({ recordings: RECORDINGS, tracks }));
        for (const step of steps) await sitting.take(step);
      }),
      { numRuns: RUNS },
    );
  },
  RUNS * 5000,
);
