import { type CatalogueEntry, CHECKPOINT_FILE, HUB_URL, hubPath } from "./catalogue";
import type { Downloader } from "./downloader";
import { ModelError } from "./model-error";

/** The address of the hub or a mirror, or the files of a folder that the user picked. */
export type ModelSource = string | File[];

/** A file's bytes from `start` on. */
export type OpenFile = (start: number) => AsyncGenerator<Uint8Array>;

export function findFile(
  source: ModelSource,
  model: CatalogueEntry,
  { name, bytes }: { name: string; bytes: number },
  downloader: Downloader,
): OpenFile {
  if (typeof source === "string") {
    const address = source === HUB_URL ? (model.hub ?? HUB_URL) : source.replace(/\/+$/, "");
    return (start) => downloader.read(new URL(address + hubPath(model, name)), start, bytes);
  }
  const file = pickFile(source, model, name, bytes);
  return async function* (start) {
    const reader = file.slice(start).stream().getReader();
    const unreadable = () => {
      throw new ModelError("model-missing", `${name} could not be read from the folder. Choose the folder again.`);
    };
    for (;;) {
      const { value } = await reader.read().catch(unreadable);
      if (!value) return;
      yield value;
    }
  };
}

/** The folder may hold several models. A file is known by its size, and the one beside the checkpoint comes first. */
function pickFile(files: File[], model: CatalogueEntry, name: string, bytes: number): File {
  const folderOf = (file?: File) => file?.webkitRelativePath?.replace(/[^/]*$/, "");
  const checkpoint = files.find(({ size }) => size === model.downloadBytes);
  const fitting = files.filter((file) => file.size === bytes && (name === CHECKPOINT_FILE || name.endsWith(file.name)));
  const file = fitting.find((other) => folderOf(other) === folderOf(checkpoint)) ?? fitting[0];
  if (file) return file;
  throw new ModelError("model-missing", `The folder has no complete ${name} of ${model.repository} (${bytes} bytes).`);
}
