import type { StoreApi } from "zustand/vanilla";
import type { ProjectContext } from "@/lib/opencut/editor";
import { changes } from "@/lib/storage/changes";
import { sameProject } from "@/lib/storage/project-key";
import { PROJECT } from "@/lib/storage/record-kinds";
import { put, readRecord, writeRecords } from "@/lib/storage/records";
import { hasStoredData } from "@/lib/storage/stored-data";
import type { Detection } from "./detection";
import type { ProjectWords } from "./transcripts";

/** The settings page gives the time of last use to the minute. */
const MINUTE = 60_000;

/** Keeps a project's names and time of use up to date in storage. A project with no data of ours gets no record. */
export function keepProjectRecord(
  state: Pick<StoreApi<{ project: ProjectContext; words: ProjectWords | null }>, "getState" | "subscribe">,
  detection: Detection,
  signal: AbortSignal,
): void {
  let written = "";

  async function update(): Promise<void> {
    const { project, words } = state.getState();
    if (!words) return;
    const transcribed = project.assets.filter(({ id }) => words.spoken.has(id) || words.translations.has(id));
    const names = Object.fromEntries(transcribed.map(({ id, name }) => [id, name]));
    const detected = Object.fromEntries(detection.found);
    const usedAt = Date.now();
    const summary = JSON.stringify([project.projectName, names, detected, Math.floor(usedAt / MINUTE)]);
    if (summary === written || !(await hasStoredData(project))) return;
    const seen = await readRecord(project, PROJECT, "");
    await writeRecords(project, [
      put(PROJECT, "", {
        name: project.projectName,
        usedAt,
        names: { ...seen?.names, ...names },
        detected: { ...seen?.detected, ...detected },
      }),
    ]);
    written = summary;
  }

  // It holds no work of the user's, so a failure to write it is not worth their attention.
  const tryUpdate = () => void update().catch(() => {});
  const stop = state.subscribe(
    (now, before) => (now.project !== before.project || now.words !== before.words) && tryUpdate(),
  );
  signal.addEventListener("abort", stop);
  changes.listen((change) => {
    if (change.type === "everything") written = "";
    const isOurs = change.type === "records" && sameProject(change.project, state.getState().project);
    if (isOurs && change.keys.some(({ kind }) => kind !== PROJECT.name)) tryUpdate();
  }, signal);
}
