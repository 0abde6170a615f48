import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import * as scene from "@/lib/project/actions/scene";
import { propose } from "@/lib/results/result";

export const mixDown = defineTool({
  name: "mix_down",
  title: "Mix down for export",
  description:
    "Makes a copy of the scene with its sound mixed into one file, so that a scene with many cuts also exports " +
    "where Scribe is not installed. With Scribe installed, OpenCut's Export button needs no such step.",
  parameters: z.object({
    name: z.string().trim().min(1).max(100).optional().describe("The name of the new scene."),
  }),
  command: { name: "mixdown", hint: "[scene name]", parse: (rest) => ({ name: rest || undefined }) },
  phrases: [
    { pattern: /^(?:mix ?down|flatten)(?: (?:the|my|this))?(?: (?:sound|audio|scene|project))?(?: for export)?$/i },
    { pattern: /^(?:make (?:it|this|the project) )?export(?:able)? without (?:scribe|the extension)$/i },
  ],
  example: "Mix down the sound",
  run: async (args) => propose("Add a copy of this scene, and a file with its mixed sound, to the project.", args),
  apply: scene.mixDown,
});
