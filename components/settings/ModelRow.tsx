import { Download, FolderOpen, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Button, IconButton } from "@/components/ui/Button";
import { FolderInput } from "@/components/ui/FolderInput";
import { Badge, Hint, Row } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { Notice } from "@/components/ui/Notice";
import { Progress } from "@/components/ui/Progress";
import { toFailure } from "@/lib/agent/result";
import { formatBytes } from "@/lib/agent/wording";
import type { ModelInfo } from "@/lib/models/catalogue";
import { installModel } from "@/lib/models/install";
import { deleteModel, type StoredModel } from "@/lib/models/model-store";
import type { ModelSource } from "@/lib/models/source";
import { modelAddress, type TranscriptionSettings } from "@/lib/storage/transcription-settings";
import { notifyError } from "@/lib/stores/view";

interface Props {
  model: ModelInfo;
  stored?: StoredModel;
  settings: TranscriptionSettings;
  onChange(): void;
}

export function ModelRow({ model, stored, settings, onChange }: Props) {
  const { id, label, summary, warning, downloadBytes } = model;
  const [running, setRunning] = useState<{ done: number; total: number; controller: AbortController }>();
  const [error, setError] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const address = modelAddress(settings);

  async function install(source: ModelSource) {
    const controller = new AbortController();
    const { signal } = controller;
    setError(undefined);
    setRunning({ done: 0, total: downloadBytes, controller });
    const onProgress = (done: number, total: number) => setRunning((running) => running && { ...running, done, total });
    await installModel(id, source, { signal, onProgress }).catch(
      (error) => signal.aborted || setError(toFailure(error).error),
    );
    setRunning(undefined);
    onChange();
  }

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
          <Hint>
            {summary} {warning}
          </Hint>
          <Hint>{running ? `${formatBytes(running.done)} of ${formatBytes(running.total)}` : size}</Hint>
        </div>
        {running && <Button onClick={() => running.controller.abort()}>Pause</Button>}
        {!running && !stored?.complete && get}
        {!running && stored && (
          <Menu trigger={<IconButton variant="danger" icon={Trash2} label={`Delete ${label}`} />}>
            <MenuItem onSelect={() => deleteModel(id).then(onChange, notifyError)}>
              Delete it, keep the transcripts
            </MenuItem>
          </Menu>
        )}
      </Row>
      {running && <Progress label={`Downloading ${label}`} fraction={running.done / running.total} />}
      {error && <Notice tone="error">{error}</Notice>}
      <FolderInput ref={picker} onChoose={install} />
    </li>
  );
}
