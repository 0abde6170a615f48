import type { Asset, ProjectContext } from "@/lib/opencut/editor";
import { Failure } from "@/lib/results/failure";

/** The call to make again, with `assetId` added, when the user picks an asset. */
interface Retry {
  tool: string;
  args: Record<string, unknown>;
}

const caseless = (name: string) => name.normalize().toLowerCase();

/** The assets that an id or a name means, by the first way of comparing that finds any. */
export function matchAssets(assets: readonly Asset[], wanted: string): Asset[] {
  const tests = [
    (asset: Asset) => asset.id === wanted,
    (asset: Asset) => asset.name === wanted,
    (asset: Asset) => caseless(asset.name) === caseless(wanted),
    (asset: Asset) => asset.type !== "image" && caseless(asset.name.replace(/\.\w{2,4}$/, "")) === caseless(wanted),
  ];
  return tests.map((test) => assets.filter(test)).find((found) => found.length > 0) ?? [];
}

/** The video or audio asset with this id or name, or the only one. Otherwise it throws, with the assets as choices. */
export function findAsset(project: ProjectContext, wanted: string | undefined, retry: Retry): Asset {
  const media = project.assets.filter(({ type }) => type !== "image");
  const refuse = (message: string, assets: Asset[]) =>
    new Failure(
      "which-asset",
      message,
      assets.map(({ id, name }) => ({ label: name, tool: retry.tool, args: { ...retry.args, assetId: id } })),
    );

  if (project.assets.length === 0) {
    throw new Failure("no-media", "This project has no media yet. Import a video or an audio file into OpenCut first.");
  }
  const found = wanted ? matchAssets(project.assets, wanted) : media;
  const [asset] = found;
  if (!asset) {
    if (wanted) throw refuse(`This project has no asset named “${wanted}”.`, media);
    throw new Failure("no-media", "This project has only images. Import a video or an audio file into OpenCut first.");
  }
  if (found.length > 1) {
    throw refuse(wanted ? `Several assets are named “${wanted}”. Which one?` : "Which one do you mean?", found);
  }
  if (asset.type === "image") throw refuse(`“${asset.name}” is an image, so it has no speech.`, media);
  return asset;
}
