import { test as base, type Page } from "@playwright/test";
import type { Shape } from "@/lib/opencut/page/shapes";
import { EditorDriver } from "./editor-driver";
import { Extension } from "./extension";
import { startStandIn } from "./stand-in/server";

export { expect } from "@playwright/test";

const { OPENCUT_URL } = process.env;

export const isRealOpenCut = Boolean(OPENCUT_URL);

interface Fixtures {
  /** Which stand-in to serve. Real OpenCut has the shape that it has. */
  shape: Shape;
  editorUrl: string;
  extension: Extension;
  /** A tab with a new, empty project. */
  editor: EditorDriver;
  /** The side panel's page, bound to `editor`. */
  panel: Page;
}

export const test = base.extend<Fixtures>({
  shape: ["params", { option: true }],
  async editorUrl({ shape }, use) {
    if (OPENCUT_URL) return use(OPENCUT_URL);
    const standIn = await startStandIn(shape);
    await use(standIn.url);
    standIn.close();
  },
  async extension({ headless }, use) {
    const extension = await Extension.launch({ headless });
    await use(extension);
    await extension.close();
  },
  editor: async ({ extension, editorUrl }, use) => use(await EditorDriver.open(extension.context, editorUrl)),
  panel: async ({ extension, editor }, use) => use(await extension.openPanel(editor)),
});

/** Declares the same tests for each shape of the stand-in, or once for real OpenCut. */
export function inBothShapes(declare: () => void): void {
  for (const shape of isRealOpenCut ? (["params"] as const) : (["params", "flat"] as const)) {
    test.describe(isRealOpenCut ? "real OpenCut" : `${shape} shape`, () => {
      test.use({ shape });
      declare();
    });
  }
}
