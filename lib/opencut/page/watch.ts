import type { PageMessage } from "../page-messages";
import { readApplied } from "./applied";
import { getCore, mayYetAppear, type OpenProject, readOpenProject } from "./open-project";
import { readPlayback } from "./playback";
import { prepareToRead, readContext, readTimeline } from "./read";
import { nextTurn } from "./turns";

const SEARCH_INTERVAL_MS = 300;

/**
 * Reports the editor's state now, and each part of it again soon after that part changes.
 * The function that it returns reports any changes at once.
 */
export function watchEditor(send: (message: PageMessage) => void, signal: AbortSignal): () => void {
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

  const timelineSources = ({ core, project, scene, scenes }: OpenProject) => [
    scene.id,
    scene.name,
    scene.tracks,
    scene.bookmarks,
    readApplied(scenes).join(),
    project.settings,
    core.media.getAssets(),
  ];

  function reportTimeline(open: OpenProject): void {
    try {
      send({ type: "timeline", timeline: readTimeline(open) });
    } catch {
      // A fork with a timeline of another make can still have its files transcribed.
      send({ type: "timeline" });
    }
  }

  function report(): void {
    subscribe();

    const open = readOpenProject();
    if (typeof open === "string") {
      if (!isNew("absent", [open])) return;
      for (const type of ["context", "timeline", "playback"] as const) reported.delete(type);
      send({ type: "absent", reason: open });
      return;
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

  function reportChanges(): void {
    if (signal.aborted) return;
    try {
      report();
    } catch {
      reported.clear();
      send({ type: "absent", reason: "unsupported" });
    }
  }

  async function prepare(): Promise<void> {
    await nextTurn();
    const open = readOpenProject();
    if (typeof open !== "string" && !reported.get("timeline")?.includes(open.scene.tracks)) await prepareToRead(open);
  }

  async function schedule(): Promise<void> {
    if (scheduled) return;
    scheduled = true;
    // What cannot be prepared cannot be read either, and is reported then.
    await prepare().catch(() => {});
    scheduled = false;
    reportChanges();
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
  void schedule();
  return reportChanges;
}
