import { ALL_FORMATS, BlobSource, Input } from "mediabunny";
import { useEffect, useMemo, useReducer, useState } from "react";
import { createRoot } from "react-dom/client";
import { listTracks, type MediaAsset } from "@/lib/opencut/page/core";
import { toSeconds } from "@/lib/timeline/snapshot";
import { createEditor } from "./editor";

const singleton = createEditor(Number(document.documentElement.dataset.version));

/** As in OpenCut, this memo is the only way to the editor from outside. */
function useEditor() {
  const editor = useMemo(() => singleton, []);
  const [, render] = useReducer((count: number) => count + 1, 0);
  useEffect(() => editor.subscribe(render), [editor]);
  return editor;
}

async function describeFile(file: File): Promise<Omit<MediaAsset, "id">> {
  const type = (["image", "audio"] as const).find((kind) => file.type.startsWith(kind)) ?? "video";
  const input = new Input({ source: new BlobSource(file), formats: ALL_FORMATS });
  const details = await Promise.all([input.computeDuration(), input.getPrimaryAudioTrack()]).catch(() => undefined);
  const video = details && (await input.getPrimaryVideoTrack());
  const picture = video && {
    width: video.displayWidth,
    height: video.displayHeight,
    fps: Math.round((await video.computePacketStats(100)).averagePacketRate),
  };
  return { name: file.name, type, file, duration: details?.[0], hasAudio: details && details[1] !== null, ...picture };
}

function Projects({ go }: { go(path: string): void }) {
  const editor = useEditor();
  const create = async () => go(`/editor/${await editor.project.createNewProject({ name: "New project" })}`);
  return (
    <button type="button" onClick={create}>
      New project
    </button>
  );
}

function ExportButton() {
  const editor = useEditor();
  const [open, setOpen] = useState(false);
  async function download() {
    const { buffer } = await editor.project.export({ options: { includeAudio: true } });
    if (buffer)
      Object.assign(document.createElement("a"), {
        href: URL.createObjectURL(new Blob([buffer])),
        download: "export.wav",
      }).click();
    setOpen(false);
  }
  return (
    <header>
      <button type="button" onClick={() => setOpen(true)}>
        Export
      </button>
      {open && (
        <dialog open>
          <button type="button" onClick={download}>
            Export
          </button>
        </dialog>
      )}
    </header>
  );
}

function Project({ id }: { id: string }) {
  const editor = useEditor();
  const [loaded, setLoaded] = useState(false);
  useEffect(() => void editor.project.loadProject({ id }).then(() => setLoaded(true)), [editor, id]);
  if (!loaded) return <p>Loading project…</p>;

  async function add(files: File[]) {
    for (const file of files) await editor.media.addMediaAsset({ projectId: id, asset: await describeFile(file) });
  }
  return (
    <main>
      <ExportButton />
      <input type="file" multiple onChange={({ target }) => add([...(target.files ?? [])])} />
      <ul>
        {listTracks(editor.scenes.getActiveScene().tracks).map(({ id, name, elements }) => (
          <li key={id}>
            {name}: {elements.map(({ startTime }) => toSeconds(startTime)).join(", ")}
          </li>
        ))}
      </ul>
    </main>
  );
}

function App() {
  const [path, setPath] = useState(location.pathname);
  useEffect(() => addEventListener("popstate", () => setPath(location.pathname)), []);
  function go(next: string) {
    history.pushState(null, "", next);
    setPath(next);
  }
  const id = path.match(/^\/editor\/(.+)/)?.[1];
  return id ? <Project key={id} id={id} /> : <Projects go={go} />;
}

createRoot(document).render(
  <html lang="en">
    <head>
      <title>Stand-in editor</title>
    </head>
    <body>
      <App />
    </body>
  </html>,
);
