import type { browser } from "wxt/browser";
import { BridgeProbe } from "../support/bridge-probe";
import { EditorDriver } from "../support/editor-driver";
import { expect, test } from "../support/fixtures";
import { startStandIn } from "../support/stand-in/server";

declare const chrome: typeof browser;

test("works in a tab that was open before the extension was loaded", async ({ extension, editor }) => {
  const before = await BridgeProbe.open(extension, editor.page);
  await before.timeline();
  await extension.update();
  await expect.poll(() => before.page.isClosed()).toBe(true);

  await expect(async () => {
    const probe = await BridgeProbe.open(extension, editor.page);
    await expect.poll(() => probe.state(), { timeout: 2000 }).toMatchObject({ status: "editor" });
    await probe.apply([], { newSceneName: "Once" });
  }).toPass();
  // The scripts from before the update must not have answered too.
  expect((await editor.scenes()).map(({ name }) => name)).toEqual(["Main scene", "Once"]);
});

test("a self-hosted editor takes one click to allow, which lasts until it is withdrawn", async ({ extension }) => {
  const standIn = await startStandIn("params");
  const origin = standIn.url.replace("127.0.0.1", "editor.localhost");
  const editor = await EditorDriver.open(extension.context, origin);
  const panel = await extension.openPanel(editor);
  await expect(panel.getByText("This tab is not an OpenCut editor")).toBeVisible();

  await extension.clickToolbarIcon(editor.page);
  await expect
    .poll(() => panel.evaluate(() => chrome.runtime.getContexts({ contextTypes: ["SIDE_PANEL"] })))
    .toHaveLength(1);
  await expect(panel.getByText(new URL(origin).host)).toBeVisible();
  await extension.acceptPromptFor(origin);
  await panel.getByRole("button", { name: "Allow this site" }).click();
  await expect(panel.getByRole("textbox", { name: "Message" })).toBeVisible();

  await editor.page.goto(`${standIn.url}/blank`);
  await expect(panel.getByText("This tab is not an OpenCut editor")).toBeVisible();
  await editor.page.goBack();
  await expect(panel.getByRole("textbox", { name: "Message" })).toBeVisible();

  await editor.page.reload();
  await expect(panel.getByRole("textbox", { name: "Message" })).toBeVisible();
  await panel.evaluate((site) => chrome.permissions.remove({ origins: [site] }), `${origin}/*`);
  await expect.poll(() => panel.evaluate(() => chrome.scripting.getRegisteredContentScripts())).toEqual([]);
  standIn.close();
});
