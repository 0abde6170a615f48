import { z } from "zod";
import { succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";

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
  confirm: () => "Add a copy of this scene, and a file with its mixed sound, to the project.",
  async run({ name }, { editor, signal, progress }) {
    const { sceneName } = await editor.getTimeline();
    const copyName = name ?? `${sceneName} (mixed down)`;
    await editor.mixDown(copyName, {
      signal,
      onProgress: (fraction) => progress({ stage: "Mixing the sound", fraction }),
    });
    return succeed(
      `“${copyName}” is open, and exports without Scribe. Go on editing in “${sceneName}”, which is unchanged.`,
      { sceneName: copyName },
    );
  },
});
