import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");

/** transformers.js needs these only under Node, so they are not in the build. */
const NOT_BUNDLED = new Set(["onnxruntime-node", "sharp"]);

interface Package {
  name: string;
  version: string;
  license?: string;
  repository?: string | { url: string };
  dependencies?: Record<string, string>;
}

const readPackage = (folder: string): Package => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** Some packages keep their licences in a folder. */
const filesAt = (path: string) =>
  statSync(path).isDirectory() ? readdirSync(path).map((file) => join(path, file)) : [path];

/** The folders of the project's dependencies, and of theirs. */
function dependencyFolders(): string[] {
  const folders = new Set([ROOT]);
  for (const folder of folders) {
    for (const name of Object.keys(readPackage(folder).dependencies ?? {})) {
      const found = [folder, ROOT].map((parent) => join(parent, "node_modules", name)).find(existsSync);
      if (found && !NOT_BUNDLED.has(name) && !name.startsWith("@types/")) folders.add(found);
    }
  }
  return [...folders].slice(1).sort();
}

/** Every package that the build may hold code of, with its source and the text of its licence. */
export function thirdPartyNotices(): string {
  const packagesByText = new Map<string, string[]>();
  for (const folder of dependencyFolders()) {
    const { name, version, license = "see its source", repository = "" } = readPackage(folder);
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|copying)/i.test(file));
    const text = files
      .flatMap((file) => filesAt(join(folder, file)))
      .map((file) => readFileSync(file, "utf8").trim())
      .join("\n\n");
    const line = `${name} ${version} (${license}) ${typeof repository === "string" ? repository : repository.url}`;
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), line]);
  }
  const sections = [...packagesByText].map(([text, lines]) => `${lines.join("\n")}\n\n${text}`);
  return [readFileSync(join(ROOT, "THIRD-PARTY-NOTICES.md"), "utf8"), ...sections].join(`\n\n${"=".repeat(80)}\n\n`);
}
