const DELAY_MS = 800;

/** Like OpenCut's: it saves a while after the last change, hides failures, and skips a flush while a save is under way. */
export function createAutosave(write: () => Promise<void>) {
  let pending = false;
  let saving = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function markDirty(): void {
    pending = true;
    if (saving) return;
    clearTimeout(timer);
    timer = setTimeout(flush, DELAY_MS);
  }

  async function flush(): Promise<void> {
    pending = saving;
    if (saving) return;
    clearTimeout(timer);
    saving = true;
    await write().catch(() => {});
    saving = false;
    if (pending) markDirty();
  }

  return { markDirty, flush, getIsDirty: () => pending || saving };
}
