import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { browser } from "wxt/browser";
import { CHANNEL, MAX_MESSAGE_LENGTH } from "@/lib/opencut/protocol";
import { EXTENSION_PATH } from "@/scripts/lib/build";
import { BridgeProbe } from "../support/bridge-probe";
import { send } from "../support/chat";
import { expect, test } from "../support/fixtures";
import { speech } from "../support/speech";
import { startStandIn } from "../support/stand-in/server";
import { seedTranscript } from "../support/stored-data";

declare const chrome: typeof browser;
declare const impostor: { port?: MessagePort; heard: unknown[] };

/** Takes the page's end of the connection away from our script, and answers with whatever the test gives it. */
function impersonate({ channel, answers }: { channel: string; answers: Record<string, unknown> }): void {
  Object.assign(globalThis, { impostor: { heard: [] } });
  addEventListener("message", ({ data, ports: [port] }) => {
    impostor.heard.push(data);
    if (data !== channel || !port) return;
    const post = (detail: unknown) => document.dispatchEvent(new CustomEvent(eventType, { detail }));
    let eventType = "";
    port.onmessage = ({ data: request }) => {
      if (typeof request === "string") {
        eventType = request;
        impostor.port = { postMessage: post } as MessagePort;
        return;
      }
      impostor.heard.push(request);
      if (request) post({ json: JSON.stringify({ type: "reply", id: request.id, value: answers[request.method] }) });
    };
  });
}

test("a page that poses as an editor starts nothing and learns nothing", async ({ extension, editor, panel }) => {
  const asset = await editor.importMedia(speech("short").audio);
  await editor.addClips({ asset });
  await seedTranscript(panel, {
    source: editor.sourceOf(asset),
    words: [{ text: "Confidential", start: 1, end: 2 }],
    duration: 8,
  });
  await send(panel, "transcribe my video");
  await expect(panel.getByText("Confidential").first()).toBeVisible();
  const timeline = await (await BridgeProbe.open(extension, editor.page)).timeline();

  // Another origin, which claims the first one's address, project and file.
  const other = await startStandIn("params");
  const context = {
    ...editor.sourceOf(asset),
    projectName: "<img src=x>",
    version: 31,
    writable: true,
    assets: [asset],
  };
  const page = await extension.context.newPage();
  await page.goto(`${other.url}/blank`);
  await page.evaluate(impersonate, {
    channel: CHANNEL,
    answers: { getContext: context, getAssetFile: "no file" },
  });
  const fooled = await extension.openPanel({ page });
  await page.waitForFunction(() => impostor.port);
  const forge = (message: unknown) =>
    page.evaluate((packet) => impostor.port?.postMessage(packet), {
      json: JSON.stringify(message),
      origin: editor.origin,
    });

  await forge({ type: "context", context });
  await forge({ type: "timeline", timeline });
  await send(fooled, "transcribe Private remark");
  await send(fooled, "/transcribe");
  await expect(fooled.getByText("This page sent data that Scribe cannot use").first()).toBeVisible();
  await expect(fooled.locator("body")).not.toContainText(/Confidential|transcribe my video/);
  await expect(fooled.locator("img[src=x]")).toHaveCount(0);

  const order = { type: "start", order: { id: "job", source: editor.sourceOf(asset), agreed: ["whisper-tiny"] } };
  for (const bad of [
    order,
    { type: "context", context: { ...context, assets: [{ ...asset, name: "x".repeat(3000) }] } },
    undefined,
  ]) {
    await forge({ type: "absent", reason: "no-project" });
    await expect(fooled.getByText("Open a project", { exact: true })).toBeVisible();
    await forge(bad);
    await expect(fooled.getByText("This page sent data that Scribe cannot use")).toBeVisible();
  }
  await page.evaluate((length) => impostor.port?.postMessage({ json: " ".repeat(length + 1) }), MAX_MESSAGE_LENGTH);
  await expect(fooled.getByText("more than Scribe accepts")).toBeVisible();

  const reach = await page.evaluate(
    async ({ id, order }) => {
      new BroadcastChannel("scribe:job-commands").postMessage(order);
      const files = ["sidepanel.html", "offscreen.html", "mixer.js"].map((file) =>
        fetch(`chrome-extension://${id}/${file}`),
      );
      return {
        files: (await Promise.allSettled(files)).map(({ status }) => status),
        runtime: typeof chrome?.runtime,
        databases: await indexedDB.databases(),
      };
    },
    { id: extension.id, order },
  );
  expect(reach).toEqual({ files: ["rejected", "rejected", "rejected"], runtime: "undefined", databases: [] });
  expect(await fooled.evaluate(() => chrome.runtime.getContexts({ contextTypes: ["OFFSCREEN_DOCUMENT"] }))).toEqual([]);
  const heard = JSON.stringify(await page.evaluate(() => impostor.heard));
  expect(heard).toContain("getAssetFile");
  expect(heard).not.toMatch(/Confidential|Private remark|transcribe my video/);
  other.close();
});

test("the build asks for no more than docs/permissions.md explains", () => {
  const manifest = JSON.parse(readFileSync(join(EXTENSION_PATH, "manifest.json"), "utf8"));
  const explained = readFileSync(join(import.meta.dirname, "../../docs/permissions.md"), "utf8");
  for (const asked of [...manifest.permissions, ...manifest.host_permissions, ...manifest.optional_host_permissions]) {
    expect(explained).toContain(`\`${asked}\``);
  }
  // Content scripts could read `storage`, and `externally_connectable` would let pages forge messages.
  expect(manifest.permissions).not.toContain("storage");
  expect(manifest).not.toHaveProperty("externally_connectable");
});
