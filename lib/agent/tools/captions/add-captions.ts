import { z } from "zod";
import { defineTool } from "@/lib/agent/tool";
import { type CaptionChange, placeCaptions } from "@/lib/project/actions/captions";
import { propose } from "@/lib/results/result";
import { parseStyleRequest, styleArguments, toStyleChanges } from "./style-request";

const readLook = ({ before = "", after = "" }) => parseStyleRequest(`${before} ${after}`);

export const addCaptions = defineTool({
  name: "add_captions",
  title: "Captions",
  description:
    "Puts captions on the timeline, or updates and restyles the ones that are there. Give only what the user asks to change.",
  parameters: styleArguments.extend({
    reset: z.boolean().optional().describe("Discard what the user changed by hand in the captions."),
  }),
  command: {
    name: "captions",
    hint: "[classic | boxed | bold | word by word] [colour] [position]",
    parse: parseStyleRequest,
  },
  phrases: [
    {
      pattern:
        /^(?:add|make|create|generate|put|give me|update|refresh|restyle|move|change|burn in) (?<before>.*?)\b(?:caption|subtitle)s?(?<after> .+)?$/i,
      parse: readLook,
      broad: true,
    },
    { pattern: /^(?:caption|subtitle)s?(?<after> .+)?$/i, parse: readLook, broad: true },
  ],
  example: "Add captions",
  async run({ reset, ...look }) {
    const choices = Object.entries(look).map(([name, value]) => `${name}: ${value}`);
    const listed = choices.length > 0 ? ` (${choices.join(", ")})` : "";
    return propose<CaptionChange>(
      `Add or update the timeline's captions${listed}${reset ? ", and discard your changes to them" : ""}.`,
      { changes: toStyleChanges(look), reset },
    );
  },
  apply: placeCaptions,
});
