import { readdir, readFile, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import JSZip from "jszip";
import { EXTENSION_PATH, ensureBuild } from "./lib/build";

/**
 * Chrome derives the extension's id from this public key, and keeps users' data under that id: it must never change.
 * Loading a folder needs no private key. A checkout's build has no key, and so keeps the id that its path gives it.
 */
const PUBLIC_KEY =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAvaa+R9VlzAwXOXAhwHUMDywjFvFE4QhgWnhr6HHzjl43UA0u8QIVED9MRR4m1dyHyKD7q/oN/9PIygzkVVfplI1IbIYvJx3EMV6AhRZbIxDe+g2qi2rKiNAvuZyDqPSJ9Ijk6fCE4KI1s4eGY+bRF604lQprvgtA+Ar+n4iv9OdUEY65qkrKTj2OxUd3jFdRncN1oDQtr6WDiqpkgVHHKW8tGdkxwiDdWXpSxiYlAkRjOK11QXs1Nk2Gs/rP+Cbzgj0F+UJYrZ94PCeLSM90dW38ag7vOQlJPjrTVgJxkXfhZUSrXZyHaKxGxqnwDDzAm1td99fX0ydp0JVCzfd6XwIDAQAB";

await ensureBuild();
const zip = new JSZip();
for (const entry of await readdir(EXTENSION_PATH, { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile()) zip.file(relative(EXTENSION_PATH, path).replaceAll(sep, "/"), await readFile(path));
}
const manifest = JSON.parse(await readFile(join(EXTENSION_PATH, "manifest.json"), "utf8"));
zip.file("manifest.json", JSON.stringify({ ...manifest, key: PUBLIC_KEY }));

const path = join(EXTENSION_PATH, `../scribe-for-opencut-${manifest.version}-chrome.zip`);
await writeFile(path, await zip.generateAsync({ type: "uint8array", compression: "DEFLATE" }));
console.log(path);
