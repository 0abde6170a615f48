import { z } from "zod";
import { findModel } from "@/lib/models/catalogue";
import type { Recipe } from "@/lib/storage/run";
import { defineSettings } from "@/lib/storage/settings";

const TYPICAL_SERVER_SPEED = 20;

const measured = defineSettings(
  "measured",
  z.object({
    speeds: z.record(z.string(), z.number().positive()).default({}),
    bytesPerSecond: z.number().positive().nullable().default(null),
  }),
);

const keyOf = ({ model, server = "" }: Recipe) => `${model} ${server}`;

/** Seconds of audio a second, as last measured on this machine. */
export async function expectedSpeed(recipe: Recipe): Promise<number> {
  const typical = recipe.server
    ? undefined
    : findModel(recipe.model === "auto" ? "parakeet" : recipe.model)?.typicalSpeed;
  return (await measured.read()).speeds[keyOf(recipe)] ?? typical ?? TYPICAL_SERVER_SPEED;
}

export async function rememberSpeed(recipe: Recipe, speed: number): Promise<void> {
  await measured.update({ speeds: { ...(await measured.read()).speeds, [keyOf(recipe)]: speed } });
}

/** Bytes a second, in the last download of a model. */
export const downloadRate = async () => (await measured.read()).bytesPerSecond;

export const rememberDownloadRate = (bytesPerSecond: number) => measured.update({ bytesPerSecond });
