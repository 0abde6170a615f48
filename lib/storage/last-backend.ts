import { z } from "zod";
import { defineSettings } from "./settings";

/** Where the last transcription ran, which only a job can find out, for the settings page to show. */
export const lastBackend = defineSettings(
  "last-backend",
  z.object({ backend: z.enum(["wasm", "webgpu", "server"]).nullable().default(null) }),
);
