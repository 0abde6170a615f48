import type { PageMessage } from "../page-messages";
import { getCore, mayYetAppear, type OpenProject, readOpenProject } from "./open-project";
import { readPlayback } from "./playback";
import { prepareToRead, readContext, readTimeline } from "./read";
import { nextTurn } from "./turns";

const SEARCH_INTERVAL_MS = 300;

/** Reports the editor's state now, and each part of it again when that part changes. */
export function watchEditor(send: (message: PageMessage) => void, signal: AbortSignal): void {
  const reported = new Map<PageMessage["type"], unknown[]>();
  let scheduled = false;
  let subscribed = false;
  let frame = 0;

  /** OpenCut notifies on every frame of an export, so a part is read only when its sources are other objects. */
  function isNew(type: PageMessage["type"], sources: unknown[]): boolean {
    const before = reported.get(type);
    reported.set(type, sources);
    return !before || sources.some((source, index) => source !== before[index]);
  }

  const timelineSources = ({ core, project, scene }: OpenProject) => [
    scene.id,
    scene.name,
    scene.tracks,
    scene.bookmarks,
    project.settings,
    core.media.getAssets(),
  ];

  function reportTimeline(open: OpenProject): void {
    try {
      send({ type: "timeline", timeline: readTimeline(open) });
    } catch {
      // A fork with a timeline of another make can still have its files transcribed. Asking for it gives the reason.
    }
  }

  async function report(): Promise<void> {
    await nextTurn();
    const early = readOpenProject();
    if (typeof early !== "string" && reported.get("timeline")?.includes(early.scene.tracks) !== true) {
      await prepareToRead(early).catch(() => {});
    }
    scheduled = false;
    if (signal.aborted) return;
    subscribe();

    const open = readOpenProject();
    if (typeof open === "string") {
      if (!isNew("absent", [open])) return;
      for (const type of ["context", "timeline", "playback"] as const) reported.delete(type);
      return send({ type: "absent", reason: open });
    }
    const { id, name } = open.project.metadata;
    reported.delete("absent");
    if (isNew("context", [id, name, open.core.media.getAssets()]))
      send({ type: "context", context: readContext(open) });
    if (isNew("timeline", timelineSources(open))) reportTimeline(open);
    const playback = readPlayback(open);
    if (isNew("playback", [id, playback.time, playback.playing])) send({ type: "playback", ...playback });
    // The playhead moves without a notification, and the two shapes announce its frames in different ways.
    cancelAnimationFrame(frame);
    if (playback.playing) frame = requestAnimationFrame(schedule);
  }

  function schedule(): void {
    if (scheduled) return;
    scheduled = true;
    report().catch(() => {
      scheduled = false;
      reported.clear();
      send({ type: "absent", reason: "unsupported" });
    });
  }

  function subscribe(): void {
    const core = getCore();
    if (!core || subscribed) return;
    subscribed = true;
    clearInterval(search);
    for (const manager of [core.project, core.media, core.scenes, core.timeline, core.playback]) {
      signal.addEventListener("abort", manager.subscribe(schedule));
    }
  }

  // Nothing announces the editor's first render.
  const search = setInterval(() => mayYetAppear() && schedule(), SEARCH_INTERVAL_MS);
  signal.addEventListener("abort", () => clearInterval(search));
  navigation.addEventListener("currententrychange", schedule, { signal });
  schedule();
}
