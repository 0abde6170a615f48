import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { FULL_HEIGHT_SIZE, LINE_HEIGHT, PADDING_SIZE, safeMargins } from "@/lib/captions/layout";
import { forgetCaptions } from "@/lib/captions/notes";
import { type CaptionRequest, planCaptions } from "@/lib/captions/plan";
import { type CaptionStyle, changeStyle, DEFAULT_STYLE, PRESET_IDS } from "@/lib/captions/style";
import { projectTimeline } from "@/lib/timeline/projection";
import { type Clip, type TimelineSnapshot, type Track, toSeconds, toTicks } from "@/lib/timeline/snapshot";
import type { SourceTranscripts } from "@/lib/transcript/source-transcript";
import { sourcesArbitrary, timelineArbitrary } from "@/tests/support/arbitraries";
import { evenFont, withTextTracks } from "@/tests/support/captions";
import { makeClip, makeSource, makeTimeline, makeTrack, speak } from "@/tests/support/timeline";

/** Sentences at 0, 4 and 8 s, with a word every 0.4 s. */
const SPEECH = "My name is Jon Smith. [2] We really bake good bread. [2] Thank you for watching us.";

class Project {
  constructor(
    public sources: SourceTranscripts = new Map([["a", makeSource(speak(SPEECH), { duration: 12 })]]),
    public timeline: TimelineSnapshot = makeTimeline([makeTrack("main", [makeClip({ id: "video", duration: 12 })])]),
    public style: CaptionStyle = DEFAULT_STYLE,
  ) {}

  plan(request: Partial<CaptionRequest> = {}) {
    const transcript = projectTimeline(this.timeline, this.sources);
    return planCaptions(transcript, { style: this.style, measurer: evenFont, ...request });
  }

  apply(changes: Partial<CaptionStyle>, request: Partial<CaptionRequest> = {}) {
    this.style = changeStyle(this.style, changes);
    this.timeline = withTextTracks(this.timeline, this.plan(request).plan?.operations);
  }

  /** Also checks that the captions are then up to date. */
  update(changes: Partial<CaptionStyle> = {}, request: Partial<CaptionRequest> = {}) {
    this.apply(changes, request);
    expect(this.plan(request.translation && { translation: request.translation }).plan).toBeUndefined();
    return this;
  }

  get textTracks() {
    return this.timeline.tracks.filter(({ kind }) => kind === "text");
  }

  get clips() {
    return (this.textTracks[0]?.clips ?? []) as (Clip & Required<Pick<Clip, "text">>)[];
  }

  get texts() {
    return this.clips.map(({ text }) => text.content);
  }

  get times() {
    return this.clips.map(({ start, duration }) => [start, start + duration].map((t) => +toSeconds(t).toFixed(2)));
  }

  caption(index: number) {
    return this.clips[index] as (typeof this.clips)[number];
  }

  /** Leaves these stretches of the recording on the main track, end to end, and the captions where they were. */
  keep(...stretches: [number, number][]) {
    let end = 0;
    (this.timeline.tracks.at(-1) as Track).clips = stretches.map(([from, to], index) => {
      end += to - from;
      const id = index ? `piece-${index}` : "video";
      return makeClip({ id, start: end - to + from, duration: to - from, trimStart: from });
    });
    return this;
  }

  correct(from: string, to: string) {
    this.sources = new Map([["a", makeSource(speak(SPEECH.replace(from, to)), { duration: 12 })]]);
    return this;
  }
}

const captioned = () => new Project().update();

describe("updating in place", () => {
  test("after a cut, the same track and clips follow the speech", () => {
    const project = captioned();
    const ids = project.clips.map(({ id }) => id);
    expect(project.keep([0, 3], [7, 12]).plan().plan).toBeDefined();
    project.update();
    expect(project.textTracks).toHaveLength(1);
    expect(project.texts).toEqual(["My name is Jon Smith.", "Thank you for watching us."]);
    expect(project.times).toEqual([
      [0, 2.33],
      [4, 6.33],
    ]);
    expect(project.clips.map(({ id }) => id)).toEqual([ids[0], ids[2]]);
  });

  test("captions that a ripple on their own track has shifted are put back", () => {
    const project = captioned();
    const { times } = project;
    for (const clip of project.clips.slice(1)) clip.start -= toTicks(0.4);
    expect(project.update().times).toEqual(times);
  });

  test("a correction reaches its caption", () => {
    expect(captioned().correct("Jon", "John").update().texts[0]).toBe("My name is John Smith.");
  });

  test("no caption runs past the end of the video", () => {
    expect(captioned().keep([0, 2]).update().times).toEqual([[0, 2]]);
  });

  test("the user's own text on our track is left as it is", () => {
    const project = captioned();
    const text = { ...project.caption(0).text, content: "Title" };
    const title = makeClip({ kind: "text", assetId: undefined, start: 3, duration: 0.5, text, audible: false });
    project.clips.splice(1, 0, { ...title, text });
    expect(project.update({ color: "#ff0000" }).caption(1)).toMatchObject({ id: title.id, start: title.start, text });

    project.keep([1, 12]).update();
    expect(project.textTracks.map(({ clips }) => clips.length)).toEqual([3, 1]);
    expect(project.textTracks[1]?.clips).toMatchObject([{ id: title.id, start: title.start, text }]);
  });

  test("a caption that was copied elsewhere is the user's own text", () => {
    const project = captioned();
    const { text } = project.caption(0);
    project.clips.push({
      ...project.caption(0),
      id: "copy",
      start: toTicks(11),
      text: { ...text, content: "[music]" },
    });
    expect(project.update({ preset: "word" }).texts.slice(-2)).toEqual(["US.", "[music]"]);
  });
});

describe("changes by hand", () => {
  test("do not make captions out of date", () => {
    const project = captioned();
    project.caption(0).text.content = "I am Joan.";
    project.caption(1).text.look.color = "#00ff00";
    project.caption(1).duration += toTicks(1);
    project.caption(0).start += toTicks(0.3);
    project.clips.pop();
    expect(project.plan()).toMatchObject({ handMade: 2, deleted: 1 });
    expect(project.plan().plan).toBeUndefined();
  });

  test("text, look and timing move with the speech, through one update after another", () => {
    const project = captioned();
    project.caption(1).text.content = "We bake\nBREAD!";
    project.caption(1).text.look.color = "#00ff00";
    project.caption(2).duration += toTicks(1);
    project.keep([3, 12]).update({ color: "#ff0000" }).keep([2, 12]).update();
    expect(project.clips.map(({ text }) => [text.content, text.look.color])).toEqual([
      ["We bake\nBREAD!", "#00ff00"],
      ["Thank you for watching us.", "#ff0000"],
    ]);
    expect(project.times).toEqual([
      [2, 4.33],
      [6, 9.33],
    ]);
  });

  test("outlive updates made while their speech is muted or trimmed away", () => {
    const project = captioned();
    project.caption(1).text.content = "We bake BREAD!";
    project.caption(1).text.look.color = "#00ff00";
    project.keep([0, 3], [3, 7], [7, 12]).timeline.tracks.at(-1).clips[1].audible = false;
    expect(project.update().texts).toEqual(["My name is Jon Smith.", "Thank you for watching us."]);
    expect(project.keep([7, 12]).update().texts).toEqual(["Thank you for watching us."]);
    project.keep([2, 12]).update();
    expect(project.caption(0)).toMatchObject({
      start: toTicks(2),
      text: { content: "We bake BREAD!", look: { color: "#00ff00" } },
    });
  });

  test("a word that is cut leaves a reworded caption, and the rewording stays", () => {
    const project = captioned();
    project.caption(1).text.content = "We really bake sourdough bread.";
    expect(project.keep([0, 4.4], [4.8, 12]).update().texts[1]).toBe("We bake sourdough bread.");
    expect(project.keep([0, 12]).update().texts[1]).toBe("We really bake sourdough bread.");
  });

  test("a rewording wins over a new transcription of the same word, and takes in one of another", () => {
    const project = captioned();
    project.caption(0).text.content = "My name is Joan Smith.";
    expect(project.correct("Jon", "John").update().texts[0]).toBe("My name is Joan Smith.");
    expect(project.correct("name is Jon", "game is John").update().texts[0]).toBe("My game is Joan Smith.");
  });

  test("a rewording outlives a change of style and back", () => {
    const project = captioned();
    project.caption(0).text.content = "My name is Joan Smith.";
    project.caption(1).text.content = "We bake good bread.";
    expect(project.update({ preset: "word" }).texts.slice(3, 8)).toEqual(["JOAN", "SMITH.", "WE", "BAKE", "GOOD"]);
    expect(project.update({ preset: "boxed" }).texts.slice(0, 2)).toEqual([
      "My name is Joan Smith.",
      "We bake good bread.",
    ]);
  });

  test("a caption split in two and reworded stays two", () => {
    const project = captioned();
    const whole = project.caption(1);
    const half = (id: string, offset: number, content: string) => ({
      ...whole,
      id,
      start: whole.start + toTicks(offset),
      duration: toTicks(1),
      text: { ...whole.text, content },
    });
    project.clips.splice(1, 1, half("left", 0, "We really"), half("right", 1, "bake good bread."));
    expect(project.keep([3, 12]).update().texts.slice(0, 2)).toEqual(["We really", "bake good bread."]);
    expect(project.times.slice(0, 2).flat()).toEqual([1, 2, 2, 3]);
  });

  test("a deleted caption stays deleted until a reset", () => {
    const project = captioned();
    project.clips.splice(1, 1);
    expect(project.keep([0, 3], [3.5, 12]).update().update({ size: 120 }).texts).toHaveLength(2);
    expect(project.update({}, { reset: true }).texts).toHaveLength(3);
  });

  test("with every caption deleted and the track left, they are added afresh", () => {
    const project = captioned();
    project.clips.length = 0;
    expect(project.update().texts).toHaveLength(3);
  });

  test("a caption that one of our cuts removed comes back with its words", () => {
    const project = captioned();
    const forget = forgetCaptions(project.timeline, [{ type: "slice", clipId: project.caption(1).id, pieces: [] }]);
    project.clips.splice(1, 1);
    project.timeline = withTextTracks(project.timeline, forget);
    expect(project.update().texts[1]).toBe("We really bake good bread.");
  });

  test("stay with their own one of two plays of the same speech", () => {
    const project = new Project().keep([0, 3], [0, 3]).update();
    project.caption(1).text.content = "Again!";
    expect(project.keep([0, 7], [0, 3]).update().texts).toEqual([
      "My name is Jon Smith.",
      "We really bake good bread.",
      "Again!",
    ]);
  });
});

describe("a translation", () => {
  const spanish = (texts: [string, string][] = []) => ({
    translation: { language: "es", name: "Spanish", texts: new Map(texts) },
  });
  function translated() {
    const project = captioned();
    const times = project.times;
    const { untranslated } = project.plan(spanish());
    return { project: project.update({}, spanish(untranslated.map((text) => [text, `¡${text}`]))), times };
  }

  test("gets its own track above the original, with the same timing", () => {
    const { project, times } = translated();
    expect(project.textTracks.map(({ name }) => name)).toEqual(["Captions (Spanish)", "Captions"]);
    expect(project.texts[0]).toBe("¡My name is Jon Smith.");
    expect(project.times).toEqual(times);
    expect(project.caption(0).text.look.y).toBeLessThan((project.textTracks[1]?.clips[0]?.text?.look.y ?? 0) - 130);
  });

  test("needs only the changed captions translated again", () => {
    const { project } = translated();
    expect(project.keep([0, 4.4], [4.8, 12]).plan(spanish()).untranslated).toEqual(["We bake good bread."]);
  });
});

const styleArbitrary = fc
  .record({
    preset: fc.constantFrom(...PRESET_IDS),
    size: fc.integer({ min: 50, max: 200 }),
    position: fc.integer({ min: 0, max: 100 }),
  })
  .map((changes) => changeStyle(DEFAULT_STYLE, changes));

const canvasArbitrary = fc.constantFrom(
  { width: 1920, height: 1080 },
  { width: 1080, height: 1920 },
  { width: 720, height: 720 },
);

function expectTidy({ clips }: Project) {
  for (const [index, { start, duration }] of clips.entries()) {
    const previous = clips[index - 1];
    expect(start).toBeGreaterThanOrEqual(previous ? previous.start + previous.duration : 0);
    expect(Number.isInteger(start) && Number.isInteger(duration) && duration > 0).toBe(true);
  }
  expect(new Set(clips.map(({ id }) => id)).size).toBe(clips.length);
}

test("in any style and on any canvas, every word is shown inside the safe area", () => {
  fc.assert(
    fc.property(
      timelineArbitrary,
      sourcesArbitrary,
      styleArbitrary,
      canvasArbitrary,
      (timeline, sources, style, canvas) => {
        const project = new Project(sources, { ...timeline, canvas }, style).update();
        expectTidy(project);
        const sorted = (words: string[]) => words.map((word) => word.toUpperCase()).sort();
        expect(sorted(project.texts.join(" ").match(/[^\s-]+/g) ?? [])).toEqual(
          sorted(projectTimeline(timeline, sources).words.map(({ text }) => text)),
        );
        const margins = safeMargins(canvas);
        for (const { content, look } of project.clips.map(({ text }) => text)) {
          const pixels = (look.fontSize * canvas.height) / FULL_HEIGHT_SIZE;
          const padding = (size = 0) => (size * look.fontSize) / PADDING_SIZE;
          const lines = content.split("\n");
          const halfWidth = (Math.max(...lines.map(evenFont(look))) * pixels) / 2 + padding(look.box?.paddingX);
          const halfHeight = (lines.length * LINE_HEIGHT * pixels) / 2 + padding(look.box?.paddingY);
          expect(halfWidth).toBeLessThan(canvas.width * (0.5 - margins.side) + 1);
          expect(look.y + halfHeight).toBeLessThan(canvas.height * (0.5 - margins.bottom) + 1);
          expect(look.y - halfHeight).toBeGreaterThan(canvas.height * (margins.top - 0.5) - 1);
        }
      },
    ),
    { numRuns: 60 },
  );
});

test("after any other edit, an update leaves one tidy track with the captions that a fresh start gives", () => {
  fc.assert(
    fc.property(
      timelineArbitrary,
      timelineArbitrary,
      sourcesArbitrary,
      styleArbitrary,
      (first, second, sources, style) => {
        const project = new Project(sources, first, style).update();
        project.timeline = { ...second, tracks: [...project.textTracks, ...second.tracks] };
        project.update();
        expectTidy(project);
        expect(project.textTracks.length).toBeLessThanOrEqual(1);
        expect(project.texts).toEqual(new Project(sources, second, style).update().texts);
      },
    ),
    { numRuns: 60 },
  );
});

test("with captions reworded, retimed and deleted at random, an update is tidy and shows no word that has left", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom("reword", "retime", "delete")), { maxLength: 8 });
  const timelines = fc.tuple(timelineArbitrary, fc.option(timelineArbitrary, { freq: 3 }));
  const restyle = fc.option(styleArbitrary, { freq: 2 });
  fc.assert(
    fc.property(timelines, sourcesArbitrary, edits, restyle, ([first, second], sources, edits, style) => {
      const project = new Project(sources, first).update();
      for (const [place, edit] of edits) {
        const index = place % project.clips.length;
        const clip = project.clips[index];
        if (!clip) continue;
        if (edit === "reword") clip.text.content += " mine";
        else if (edit === "retime") clip.duration = Math.max(4000, clip.duration - 16_000);
        else project.clips.splice(index, 1);
      }
      const own = () => project.texts.join(" ").match(/mine/gi)?.length ?? 0;
      const typed = own();
      if (second) project.timeline = { ...second, tracks: [...project.textTracks, ...second.tracks] };
      // Where several people talk at once around edited captions, it can take a second update to settle.
      if (projectTimeline(project.timeline, sources).tracks.length > 1) project.apply(style ?? {});
      project.update(style ?? {});
      expectTidy(project);
      if (!second) expect(own()).toBe(typed);
      const spoken = projectTimeline(project.timeline, sources).words.map(({ text }) => text.toUpperCase());
      for (const word of project.texts
        .join(" ")
        .toUpperCase()
        .match(/[^\s-]+/g) ?? []) {
        if (word !== "MINE") expect(spoken.splice(spoken.indexOf(word) >>> 0, 1)).toEqual([word]);
      }
    }),
    { numRuns: 100 },
  );
});
