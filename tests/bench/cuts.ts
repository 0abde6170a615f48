// Times the finders and the planning of cuts on an hour of talk with a second camera, music and captions, and on a tenth of it.

import { fitToWords } from "@/lib/timeline/cuts/edges";
import { findFillers } from "@/lib/timeline/cuts/find-fillers";
import { findPauses } from "@/lib/timeline/cuts/find-pauses";
import { findRetakes } from "@/lib/timeline/cuts/find-retakes";
import { listCuts } from "@/lib/timeline/cuts/joins";
import { planCuts } from "@/lib/timeline/cuts/plan-cuts";
import { planRestore } from "@/lib/timeline/cuts/plan-restore";
import { toTicks } from "@/lib/timeline/snapshot";
import { CutScene } from "../support/cut-scene";
import { longTalk } from "../support/long-talk";
import { makeClip, makeSource, makeTimeline, makeTrack } from "../support/timeline";

const RUNS = 7;

function time(work: () => unknown): string {
  const [first = 0, ...rest] = Array.from({ length: RUNS + 1 }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return `${rest.sort((a, b) => a - b)[RUNS >> 1]?.toFixed(0)} ms (first ${first.toFixed(0)})`;
}

function measure(duration: number, cuts: number): Record<string, string> {
  const words = longTalk(duration);
  const every = (seconds: number) => Array.from({ length: duration / seconds }, (_, index) => index * seconds);
  const tracks = [
    makeTrack("main", [makeClip({ duration })]),
    makeTrack("camera", [makeClip({ assetId: "b", audible: false, duration })]),
    makeTrack("music", [makeClip({ assetId: "song", kind: "audio", duration })]),
    makeTrack(
      "captions",
      every(3).map((start) => makeClip({ kind: "text", assetId: undefined, start, duration: 2.8 })),
    ),
  ];
  const timeline = makeTimeline(tracks, { bookmarks: every(60).map((start) => ({ time: toTicks(start) })) });
  const scene = new CutScene(timeline, new Map([["a", makeSource(words, { duration })]]), {
    detected: new Map([["song", "music"]]),
  });
  const { transcript } = scene;
  const chosen = Array.from(
    { length: cuts },
    (_, index) => words[Math.floor((index * words.length) / cuts)] ?? [],
  ).flat();
  const plan = () =>
    planCuts(
      transcript,
      chosen.flatMap((word) => fitToWords(transcript, word) ?? []),
    );
  const figures = {
    "find edges and plan": time(plan),
    "find pauses": time(() => findPauses(transcript, { longerThan: 0.5, shortenTo: 0.25 })),
    "find fillers": time(() => findFillers(transcript)),
    "find retakes": time(() => findRetakes(transcript)),
  };
  scene.apply(plan());
  const ids = listCuts(scene.transcript).map(({ id }) => id);
  return {
    ...figures,
    "list cuts after an edit": time(() => listCuts({ ...scene.transcript, timeline: { ...scene.timeline } })),
    "plan to restore all": time(() => planRestore(scene.transcript, ids)),
    "kept in the project": `${Math.round(JSON.stringify({ ...scene.content.tracks.main, elements: [] }).length / 1000)} kB`,
  };
}

const [large, small] = [measure(3600, 1000), measure(360, 100)];
console.table(
  Object.fromEntries(
    Object.keys(large).map((key) => [key, { "1,000 cuts, 1 h": large[key], "100 cuts, 6 min": small[key] }]),
  ),
);
