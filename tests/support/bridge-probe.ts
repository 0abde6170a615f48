import { join } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "esbuild";
import type { TabState } from "@/lib/opencut/active-tab";
import type { Editor } from "@/lib/opencut/editor";
import type { Plan } from "@/lib/timeline/plan";
import type { TimelineSnapshot } from "@/lib/timeline/snapshot";
import type { Extension } from "./extension";

declare const probe: { state?: TabState; editors: Editor[] };

const SOURCE = `
  import { followActiveTab } from "@/lib/opencut/active-tab";
  globalThis.probe = { editors: [] };
  followActiveTab((state) => {
    probe.state = state;
    if (state.editor && !probe.editors.includes(state.editor)) probe.editors.push(state.editor);
  }, new AbortController().signal);
`;

/** The panel's half of the bridge with no panel around it, in an extension page, talking to the built content scripts. */
export class BridgeProbe {
  private constructor(readonly page: Page) {}

  /** Follows the given tab, or else whichever is active. */
  static async open(extension: Extension, tab?: Page): Promise<BridgeProbe> {
    const root = join(import.meta.dirname, "../..");
    const { outputFiles } = await build({
      stdin: { contents: SOURCE, resolveDir: root },
      alias: { "@": root },
      // DevTools allows eval only while it evaluates, which would mislead the probe that zod makes.
      banner: { js: "globalThis.__zod_globalConfig = { jitless: true };" },
      bundle: true,
      write: false,
    });
    const page = await extension.open(`manifest.json${tab ? `?tab=${await extension.tabIdOf(tab)}` : ""}`);
    await page.evaluate(outputFiles[0]?.text ?? "");
    return new BridgeProbe(page);
  }

  /** The last state reported, without its functions. */
  state(): Promise<TabState | undefined> {
    return this.page.evaluate(() => probe.state && JSON.parse(JSON.stringify(probe.state)));
  }

  /** Runs a function in the extension's page on the `Editor` of the first project seen, or of a later one. */
  async withEditor<Result, Argument = undefined>(
    run: (editor: Editor, argument: Argument) => Result,
    argument?: Argument,
    index = 0,
  ): Promise<Awaited<Result>> {
    const editor = await this.page.waitForFunction((index) => probe.editors[index], index, { polling: 50 });
    return (await editor.evaluate(run as never, argument)) as Awaited<Result>;
  }

  /** Applies operations to the timeline as it is now. */
  apply(operations: Plan["operations"], overrides: Partial<Plan> = {}): Promise<TimelineSnapshot> {
    return this.withEditor(
      async (editor, plan) => {
        const { projectId, sceneId, revision } = await editor.getTimeline();
        return editor.apply({ projectId, sceneId, revision, ...plan });
      },
      { operations, ...overrides },
    );
  }

  timeline(): Promise<TimelineSnapshot> {
    return this.withEditor((editor) => editor.getTimeline());
  }
}
