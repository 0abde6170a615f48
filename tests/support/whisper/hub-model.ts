import { openAsBlob } from "node:fs";
import type { ModelId } from "@/lib/models/catalogue";
import { cachedHubFile } from "@/scripts/lib/model-mirror";
import { type Precision, readCheckpoint } from "./checkpoint";

export const readHubModel = (id: ModelId, precision: Precision) =>
  readCheckpoint(id, precision, async (path) => openAsBlob(await cachedHubFile(path)));
