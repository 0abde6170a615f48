import { Download, FolderOpen, Trash2 } from "lucide-react";
import { useCallback, useEffect, useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/Button";
import { FolderInput } from "@/components/ui/FolderInput";
import { Badge, Hint, Row } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { Notice } from "@/components/ui/Notice";
import { Progress } from "@/components/ui/Progress";
import type { CatalogueEntry } from "@/lib/models/catalogue";
import { installModel } from "@/lib/models/install";
import { deleteModel, findStoredModel, type StoredModel } from "@/lib/models/model-store";
import type { ModelSource } from "@/lib/models/source";
import { formatBytes } from "@/lib/results/wording";
import { modelAddress, type TranscriptionSettings } from "@/lib/storage/transcription-settings";

interface Props {
  model: CatalogueEntry;
  label: string;
  summary?: string;
  settings: TranscriptionSettings;
}

export function ModelRow({ model: { id, downloadBytes }, label, summary, settings }: Props) {
  /** Null until it has been read. */
  const [stored, setStored] = useState<StoredModel | undefined | null>(null);
  const [running, setRunning] = useState<{ done: number; waiting?: string; controller: AbortController }>();
  const [error, setError] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const address = modelAddress(settings);

  const refresh = useCallback(() => findStoredModel(id).then(setStored, ({ message }) => setError(message)), [id]);
  // The panel may have downloaded it in the meantime.
  useEffect(() => {
    void refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, [refresh]);

  async function install(source: ModelSource) {
    const controller = new AbortController();
    const { signal } = controller;
    setError(undefined);
    setRunning({ done: 0, controller });
    await installModel(id, source, {
      signal,
      onProgress: (done, _, waiting) => setRunning((running) => running && { ...running, done, waiting }),
    }).catch(({ message }) => signal.aborted || setError(message));
    await refresh();
    setRunning(undefined);
  }

  const remove = () => deleteModel(id).then(refresh, ({ message }) => setError(message));

  const size = stored
    ? `${stored.complete ? "Downloaded" : "Partly downloaded"}, ${formatBytes(stored.bytes)} on disk`
    : `${formatBytes(downloadBytes)} to download`;
  const get =
    settings.modelSource === "folder" ? (
      <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
        Choose folder
      </Button>
    ) : (
      <Button icon={Download} disabled={!address} onClick={() => install(address)}>
        {stored ? "Resume" : "Download"}
      </Button>
    );

  return (
    <li aria-label={label}>
      <Row spread>
        <div style={{ flex: 1 }}>
          <b>{label}</b> {id === settings.model && <Badge>Default</Badge>}
          {summary && <Hint>{summary}</Hint>}
          <Hint>
            {running ? `${formatBytes(running.done)} of ${formatBytes(downloadBytes)}` : stored !== null && size}
          </Hint>
        </div>
        {running && <Button onClick={() => running.controller.abort()}>Pause</Button>}
        {!running && stored !== null && !stored?.complete && get}
        {!running && stored && (
          <Menu trigger={<IconButton variant="danger" icon={Trash2} label={`Delete ${label}`} />}>
            <MenuItem onSelect={remove}>Delete it, keep the transcripts</MenuItem>
          </Menu>
        )}
      </Row>
      {running && <Progress label={`Downloading ${label}`} fraction={running.done / downloadBytes} />}
      {running?.waiting && <Hint>{running.waiting}</Hint>}
      {error && <Notice tone="error">{error}</Notice>}
      <FolderInput ref={picker} onChoose={install} />
    </li>
  );
}
