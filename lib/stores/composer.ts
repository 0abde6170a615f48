import { createStore, type StoreApi } from "zustand/vanilla";
import type { ProjectKey } from "@/lib/storage/project-key";
import { DRAFT } from "@/lib/storage/record-kinds";
import { put, readRecord, remove, writeRecords } from "@/lib/storage/records";

export type Composer = StoreApi<{ draft: string }>;

/** The message being written, which outlasts the panel. A failure to store it must not interrupt the typing. */
export function openComposer(project: ProjectKey): Composer {
  const composer = createStore(() => ({ draft: "" }));
  readRecord(project, DRAFT, "").then(
    (kept = "") => composer.setState(({ draft }) => ({ draft: draft || kept })),
    reportError,
  );
  composer.subscribe(({ draft }, before) => {
    if (draft !== before.draft)
      writeRecords(project, [draft ? put(DRAFT, "", draft) : remove(DRAFT, "")]).catch(reportError);
  });
  return composer;
}
