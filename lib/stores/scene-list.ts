import { createStore, type StoreApi } from "zustand/vanilla";
import type { ProjectSession } from "@/lib/project/session";
import { changes } from "@/lib/storage/changes";
import { sameProject } from "@/lib/storage/project-key";
import type { RecordKind } from "@/lib/storage/record-kinds";
import { put, readRecord, remove, writeRecords } from "@/lib/storage/records";
import { notifyError } from "./view";

/** A list that is stored for each scene. `items` are the active scene's, the same in every panel. */
export interface SceneList<Item> {
  state: StoreApi<{ items: readonly Item[] }>;
  /** Shows at once, unless the list is still being read, and resolves when it is stored. */
  change(update: (items: readonly Item[]) => Item[]): Promise<void>;
}

export function sceneList<Item>(session: ProjectSession, kind: RecordKind<Item[]>): SceneList<Item> {
  const state = createStore<{ items: readonly Item[] }>(() => ({ items: [] }));
  const author = crypto.randomUUID();
  const activeScene = () => session.state.getState().timeline?.sceneId;
  let reading: Promise<void> | undefined;

  function read(): void {
    const sceneId = activeScene();
    if (sceneId === undefined) return;
    const own: Promise<void> = readRecord(session.project, kind, sceneId)
      .then((items = []) => void (reading === own && state.setState({ items })), notifyError)
      .finally(() => {
        if (reading === own) reading = undefined;
      });
    reading = own;
  }

  const stop = session.state.subscribe((now, before) => {
    if (now.timeline?.sceneId === before.timeline?.sceneId) return;
    state.setState({ items: [] });
    read();
  });
  session.signal.addEventListener("abort", stop);
  changes.listen((change) => {
    const isOthers =
      change.type === "records" && change.author !== author && sameProject(change.project, session.project);
    if (change.type === "everything" || (isOthers && change.keys.some((key) => key.kind === kind.name))) read();
  }, session.signal);
  read();

  async function change(update: (items: readonly Item[]) => Item[]): Promise<void> {
    const sceneId = activeScene();
    while (reading) await reading;
    if (sceneId === undefined || sceneId !== activeScene()) return;
    const items = update(state.getState().items);
    state.setState({ items });
    const write = items.length > 0 ? put(kind, sceneId, items) : remove(kind, sceneId);
    await writeRecords(session.project, [write], author).catch((error) => {
      notifyError(error);
      read();
    });
  }
  return { state, change };
}
