import { randomUUID } from "node:crypto";
import { basename } from "node:path";
import { type BrowserContext, expect, type JSHandle, type Page } from "@playwright/test";
import type { Asset } from "@/lib/opencut/editor";
import {
  type Core,
  type Element,
  listTracks,
  type Project,
  type RawTrack,
  type Scene,
  type Tracks,
} from "@/lib/opencut/page/core";
import { findCore } from "@/lib/opencut/page/find-core";
import {
  PICTURE_DEFAULTS,
  readText,
  type Shape,
  TEXT_DEFAULTS,
  withSettings,
  writableShape,
} from "@/lib/opencut/page/shapes";
import type { Source } from "@/lib/storage/project-key";
import { toSeconds, toTicks } from "@/lib/timeline/snapshot";

/** OpenCut's preview and export need a GPU, here one in software. Release 0.3.0 draws with WebGPU alone. */
export const SOFTWARE_GRAPHICS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];

type DrivenCore = Core & {
  project: {
    setActiveProject(update: { project: Project }): void;
    deleteProjects(request: { ids: string[] }): Promise<void>;
  };
};

/** Times are in seconds. */
export interface ClipSpec {
  /** Without it, a text clip. */
  asset?: Asset;
  text?: string;
  /** "main", or the name of a track that is made on first use. By default "main", "Audio" or "Text". */
  track?: string;
  /** "audio" makes a sound clip of a video asset, as separating its audio does. */
  type?: "audio";
  start?: number;
  /** By default the rest of the asset. */
  duration?: number;
  trimStart?: number;
  rate?: number;
  /** By OpenCut's `params` keys, such as `volume` or `muted`, in either shape. */
  settings?: Record<string, string | number | boolean>;
  /** Raw fields of the element. */
  fields?: Partial<Element>;
}

function buildElement(spec: ClipSpec, shape: Shape): Element {
  const { asset, start = 0, trimStart = 0, rate = 1 } = spec;
  const type = spec.type ?? asset?.type ?? "text";
  const duration = toTicks(spec.duration ?? ((asset?.duration ?? 5) - trimStart) / rate);
  const sourceDuration = asset?.duration === undefined ? undefined : toTicks(asset.duration);
  const element: Element = {
    id: randomUUID(),
    type,
    name: asset?.name ?? "Text",
    startTime: toTicks(start),
    duration,
    trimStart: toTicks(trimStart),
    trimEnd: Math.max(0, (sourceDuration ?? 0) - toTicks(trimStart) - Math.round(duration * rate)),
    ...(asset && { mediaId: asset.id, sourceDuration }),
    ...(type === "audio" && { sourceType: "upload" }),
    ...(rate !== 1 && { retime: { rate } }),
    ...spec.fields,
  };
  const defaults = asset
    ? { volume: 0, muted: false, ...(type !== "audio" && PICTURE_DEFAULTS) }
    : { ...TEXT_DEFAULTS, content: spec.text ?? "" };
  return withSettings(element, shape, { ...defaults, ...spec.settings });
}

/** Works an editor's tab in the same way on the stand-in and on real OpenCut, without the extension's help. */
export class EditorDriver {
  constructor(
    readonly page: Page,
    readonly origin: string,
  ) {}

  /** Opens a tab on a new, empty project, or on the project with that id. */
  static async open(context: BrowserContext, url: string, projectId?: string): Promise<EditorDriver> {
    const driver = new EditorDriver(await context.newPage(), new URL(url).origin);
    await driver.page.addInitScript(() => {
      if (!location.protocol.startsWith("http")) return;
      for (const key of ["hasSeenOnboarding", "mobile-acknowledged"]) localStorage.setItem(key, "true");
      // Release 0.3.0 fails on any other format, and the software GPU prefers another.
      GPU.prototype.getPreferredCanvasFormat = () => "bgra8unorm";
    });
    driver.page.on("dialog", (dialog) => dialog.accept());
    await driver.page.goto(`${driver.origin}/${projectId ? `editor/${projectId}` : "projects"}`);
    await (projectId ? driver.ready() : driver.newProject());
    return driver;
  }

  get projectId(): string {
    return basename(this.page.url());
  }

  sourceOf(asset: Asset): Source {
    return { origin: this.origin, projectId: this.projectId, assetId: asset.id };
  }

  /** Runs a function in the page, on the editor's own core. */
  async withCore<Result, Argument = undefined>(
    run: (core: DrivenCore, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    const core = (await this.page.waitForFunction(findCore)) as JSHandle;
    return (await core.evaluate(run as never, argument)) as Awaited<Result>;
  }

  /** Leaves the open project, if any, by client-side navigation. The new one has a small canvas, which is cheap to draw. */
  async newProject(): Promise<void> {
    if (this.page.url().includes("/editor/")) {
      await this.save();
      await this.page.goBack();
    }
    // A click before React has hydrated the page does nothing.
    await this.withCore(() => {});
    await this.page.getByRole("button", { name: "New project" }).first().click();
    await this.page.waitForURL("**/editor/*");
    await this.ready();
    await this.setProject({ canvasSize: { width: 320, height: 180 } });
  }

  /** Without `save`, whatever the editor has not stored by itself is lost. */
  async reload({ save = true } = {}): Promise<void> {
    if (save) await this.save();
    await this.page.reload();
    await this.ready();
  }

  save(): Promise<void> {
    return this.withCore(async ({ save }) => {
      // A flush does nothing while an earlier save is under way.
      for (await save.flush(); save.getIsDirty(); await save.flush()) await new Promise((done) => setTimeout(done, 20));
    });
  }

  /** Changes the project's settings, or the version that it claims, outside the undo history. */
  setProject({ version, ...settings }: Partial<Project["settings"]> & { version?: number }): Promise<void> {
    return this.withCore(
      ({ project }, { version, settings }) => {
        const active = project.getActiveOrNull() as Project;
        project.setActiveProject({
          project: { ...active, version: version ?? active.version, settings: { ...active.settings, ...settings } },
        });
      },
      { version, settings },
    );
  }

  /** Imports through the editor's own file input. */
  async importMedia(file: string | { name: string; mimeType: string; buffer: Buffer }): Promise<Asset> {
    const known = (await this.assets()).length;
    await this.page.locator("input[type=file]").first().setInputFiles(file);
    await expect.poll(async () => (await this.assets()).length, { timeout: 120_000 }).toBe(known + 1);
    const asset = (await this.assets())[known] as Asset;
    // OpenCut lists an asset before it has stored the file, and then raises the project's frame rate.
    await expect(this.page.getByText(/^(Uploading|Processing)/)).toHaveCount(0, { timeout: 120_000 });
    return asset;
  }

  assets(): Promise<Asset[]> {
    return this.withCore(({ media }) =>
      media.getAssets().map(({ id, name, type, duration }) => ({ id, name, type, duration })),
    );
  }

  async shape(): Promise<Shape> {
    return writableShape(await this.withCore(({ project }) => project.getActiveOrNull() as Project)) ?? "params";
  }

  /** Puts clips on the timeline as one undo step, and returns their ids. */
  async addClips(...specs: ClipSpec[]): Promise<string[]> {
    const shape = await this.shape();
    const { tracks } = await this.scene();
    const ids = specs.map((spec) => {
      const element = buildElement(spec, shape);
      const type = element.type === "image" ? "video" : element.type;
      const name = spec.track ?? { audio: "Audio", text: "Text" }[type] ?? "main";
      let track = name === "main" ? tracks.main : listTracks(tracks).find((existing) => existing.name === name);
      if (!track) {
        track = {
          id: randomUUID(),
          name,
          type,
          elements: [],
          ...(type !== "text" && { muted: false }),
        } satisfies RawTrack;
        tracks[type === "audio" ? "audio" : "overlay"].push(track);
      }
      track.elements.push(element);
      return element.id;
    });
    await this.setTracks(tracks);
    return ids;
  }

  /** An edit by the user: changes the raw tracks in place, as one undo step. */
  async editTracks(change: (tracks: Tracks) => void): Promise<void> {
    const { tracks } = await this.scene();
    change(tracks);
    await this.setTracks(tracks);
  }

  /** The active scene, as the editor holds it. */
  scene(): Promise<Scene> {
    return this.withCore(({ scenes }) => scenes.getActiveScene());
  }

  scenes(): Promise<Scene[]> {
    return this.withCore(({ scenes }) => scenes.getScenes());
  }

  switchToScene(sceneId: string): Promise<void> {
    return this.withCore(({ scenes }, sceneId) => scenes.switchToScene({ sceneId }), sceneId);
  }

  /** Every text clip of the active scene, in seconds. */
  async texts(): Promise<({ id: string; start: number; end: number } & ReturnType<typeof readText>)[]> {
    return listTracks((await this.scene()).tracks)
      .flatMap((track) => (track.type === "text" ? track.elements : []))
      .map((text) => ({
        id: text.id,
        start: toSeconds(text.startTime),
        end: toSeconds(text.startTime + text.duration),
        ...readText(text),
      }));
  }

  async playhead(): Promise<{ time: number; playing: boolean }> {
    const { ticks, playing } = await this.withCore(({ playback }) => ({
      ticks: playback.getCurrentTime(),
      playing: playback.getIsPlaying(),
    }));
    return { time: toSeconds(ticks), playing };
  }

  seek(seconds: number): Promise<void> {
    return this.withCore(({ playback }, time) => playback.seek({ time }), toTicks(seconds));
  }

  undo(): Promise<void> {
    return this.withCore(({ command }) => command.undo());
  }

  redo(): Promise<void> {
    return this.withCore(({ command }) => command.redo());
  }

  setRipple(on: boolean): Promise<void> {
    return this.withCore(({ command }, on) => void Object.assign(command, { isRippleEnabled: on }), on);
  }

  /** Clicks the editor's own Export button, and returns the file's path. The stand-in exports sound alone, as WAV. */
  async export(timeout = 180_000): Promise<string> {
    const download = this.page.waitForEvent("download", { timeout });
    await this.page.getByRole("button", { name: "Export" }).first().click();
    await this.page
      .getByRole("dialog")
      .getByRole("button", { name: "Export", exact: true })
      .click({ noWaitAfter: true });
    return (await download).path();
  }

  async ready(): Promise<void> {
    await this.page.locator("input[type=file]").first().waitFor({ state: "attached", timeout: 120_000 });
  }

  private setTracks(tracks: Tracks): Promise<void> {
    return this.withCore(({ command, scenes, timeline }, after) => {
      const before = scenes.getActiveScene().tracks;
      const [execute, undo] = [after, before].map((state) => () => timeline.updateTracks(state)) as [
        () => void,
        () => void,
      ];
      command.execute({ command: { execute, undo, redo: execute } });
    }, tracks);
  }
}
