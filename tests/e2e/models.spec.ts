import type { Page } from "@playwright/test";
import { hubPath, MEANING_MODEL, MODELS } from "@/lib/models/catalogue";
import { openHeadlessPage } from "@/scripts/lib/headless";
import { expectPresentable } from "../support/chat";
import type { Extension } from "../support/extension";
import { startFaultyHub } from "../support/faulty-hub";
import { test as base, expect } from "../support/fixtures";
import { speech } from "../support/speech";

const TINY = MODELS["whisper-tiny"];
const SLOW = { timeout: 120_000 };

const test = base.extend<{ hub: Awaited<ReturnType<typeof startFaultyHub>> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async hub({}, use) {
    const hub = await startFaultyHub();
    await use(hub);
    hub.close();
  },
});

const openDriver = ({ context, id }: Extension) =>
  openHeadlessPage({ context, url: (path) => `chrome-extension://${id}/${path}` });

const rowOf = (options: Page, name: string) => options.getByRole("listitem", { name });

test("a download gets through drops and limits, by a redirect between hosts without permission", async ({
  extension,
  hub,
}) => {
  const driver = await openDriver(extension);
  await driver.updateSettings({ model: TINY.id, modelSource: "mirror", mirrorUrl: hub.url });
  const options = await extension.open("options.html");
  for (const name of ["hub", "files"]) {
    expect(await options.evaluate(`chrome.permissions.contains({ origins: ["http://${name}.localhost/*"] })`)).toBe(
      false,
    );
  }
  const tiny = rowOf(options, "Tiny");
  const limit = (headers: Record<string, string>, exposed = "*") => ({
    status: 429,
    headers: { ...headers, "Access-Control-Expose-Headers": exposed },
  });

  await test.step("a wait is shown, and can be paused", async () => {
    // The first large tensor takes up 80 MB.
    hub.faults = { dropEvery: 20e6, refuse: (start) => (start > 30e6 ? limit({ "Retry-After": "600" }) : undefined) };
    await tiny.getByRole("button", { name: "Download" }).click();
    await expect(tiny).toContainText(/hub.localhost:\d+ limits downloads for now. Trying again in 59\d s/);
    await expectPresentable(options, "download-wait");
    await tiny.getByRole("button", { name: "Pause" }).click();
    await expect(tiny).toContainText("Partly downloaded");
    await expect(tiny.getByRole("alert")).toBeHidden();
  });

  await test.step("a wait that is too long is named", async () => {
    hub.faults.refuse = (start) => (start > 50e6 ? limit({ RateLimit: '"resolvers";r=0;t=3600' }) : undefined);
    await tiny.getByRole("button", { name: "Resume" }).click();
    await expect(tiny.getByRole("alert")).toContainText("limits downloads for now. Try again in 60 min");
  });

  await test.step("a job goes on from that byte, also through a limit whose wait a page cannot read", async () => {
    const stoppedAt = hub.answers.at(-1) ?? { start: 0, end: 0 };
    hub.answers.length = 0;
    const refusals = [limit({ RateLimit: '"resolvers";r=0;t=3600' }, "ETag")];
    hub.faults.refuse = (start) => (start > 100e6 ? refusals.pop() : undefined);
    expect((await driver.transcribe(speech("short").audio)).fullText).toContain("Welcome to the kitchen");
    expect(refusals).toEqual([]);
    // The first request is for the header. Chromium may discard the last bytes before a break.
    const starts = hub.answers.slice(1).map(({ start }) => start);
    expect(starts[0]).toBeGreaterThan(50e6);
    expect(starts[0]).toBeLessThanOrEqual(stoppedAt.end);
    expect(starts).toEqual(starts.toSorted((a, b) => a - b));
  });
});

test("no faulty download gives a model, and each fault is named", async ({ extension, hub }) => {
  await (await openDriver(extension)).updateSettings({ modelSource: "mirror", mirrorUrl: hub.url });
  const row = rowOf(await extension.open("options.html"), MEANING_MODEL.repository);
  const tryWith = (faults: typeof hub.faults) => {
    hub.faults = faults;
    return row.getByRole("button", { name: /^(Download|Resume)$/ }).click();
  };

  await tryWith({ offline: true });
  await expect(row.getByRole("alert")).toContainText("Could not reach hub.localhost");
  await tryWith({ corruptAt: 20e6 });
  await expect(row.getByRole("alert")).toContainText("model_quantized.onnx of Xenova/all-MiniLM-L6-v2 is damaged");
  await tryWith({ dropEvery: 10e6 });
  await expect(row).toContainText("Downloaded, 24 MB on disk");
});

test("models that release 0.1.0 stored work with no download", async ({ extension, hub }) => {
  const driver = await openDriver(extension);
  await driver.updateSettings({ model: TINY.id, modelSource: "mirror", mirrorUrl: hub.url });
  const options = await extension.open("options.html");
  await rowOf(options, "Tiny").getByRole("button", { name: "Download" }).click();
  await expect(rowOf(options, "Tiny")).toContainText("Downloaded,", SLOW);
  await options.close();

  const cached = MEANING_MODEL.files.map(({ name }) => ({ name, url: hub.url + hubPath(MEANING_MODEL, name) }));
  await driver.page.close();
  const blank = await extension.open("manifest.json");
  expect(await blank.evaluate(rewriteAsFormat1, cached)).toBe(TINY_IN_FORMAT_1);
  await extension.restart();

  hub.faults.offline = true;
  const reopened = await extension.open("options.html");
  await expect(rowOf(reopened, "Tiny")).toContainText("Downloaded,");
  await expect(rowOf(reopened, MEANING_MODEL.repository)).toContainText("Downloaded, 24 MB on disk");
  expect(await reopened.evaluate(() => caches.keys())).toEqual([]);
  const { fullText } = await (await openDriver(extension)).transcribe(speech("short").audio);
  expect(fullText).toContain("Welcome to the kitchen");
});

/** What `rewriteAsFormat1` gives in a profile where release 0.1.0 stored the tiny model. */
const TINY_IN_FORMAT_1 = "tFZdzHKQoaBB5cd0ZVcYeJ6F4fhQjZBQ+fLJuEDF7UY=";

/**
 * Puts the stored parts into a database as release 0.1.0 made it, and the search model into its cache. Resolves to a
 * hash of every field and byte of the parts.
 */
async function rewriteAsFormat1(cached: { name: string; url: string }[]): Promise<string> {
  const result = <Value>(request: IDBRequest<Value>) =>
    new Promise<Value>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const hashOf = async (blob: Blob) =>
    btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()))));

  const present = await result(indexedDB.open("scribe-whisper"));
  const parts = await result(present.transaction("parts").objectStore("parts").getAll());
  const tensors = parts.flatMap((part) => part.tensors).map(([, tensor]) => tensor);
  for (const tensor of tensors) tensor.data = new Blob([await tensor.data.arrayBuffer()]);
  present.close();
  await result(indexedDB.deleteDatabase("scribe-whisper"));

  const opening = indexedDB.open("scribe-whisper", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("parts", { keyPath: ["model", "name"] });
    for (const part of parts) store.put(part);
    opening.result.createObjectStore("verified").put(true, "whisper-tiny");
    opening.result.createObjectStore("gpuVerdicts");
  };
  (await result(opening)).close();
  const cache = await caches.open("scribe-meaning");
  for (const { name, url } of cached) {
    await cache.put(`https://meaning.invalid/${name}`, new Response(await (await fetch(url)).arrayBuffer()));
  }
  return hashOf(new Blob([JSON.stringify(parts), ...tensors.map(({ data }) => data)]));
}
