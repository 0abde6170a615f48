import { z } from "zod";
import { succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { requireTimelineTranscript } from "@/lib/agent/tools/transcript/load";
import { measureOnCanvas } from "@/lib/captions/measure";
import { planCaptions } from "@/lib/captions/plan";
import { changeStyle } from "@/lib/captions/style";
import { captionSettings } from "@/lib/storage/caption-settings";
import { checkCount, currentStyle, describeHandMade, describePlaced, placeCaptions } from "./place";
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
  confirm: ({ reset, ...look }) => {
    const choices = Object.entries(look).map(([name, value]) => `${name}: ${value}`);
    const listed = choices.length > 0 ? ` (${choices.join(", ")})` : "";
    return `Add or update the timeline's captions${listed}${reset ? ", and discard your changes to them" : ""}.`;
  },
  async run({ reset, ...look }, context) {
    const transcript = await requireTimelineTranscript(context);
    const style = changeStyle(await currentStyle(transcript.timeline), toStyleChanges(look));
    const planned = planCaptions(transcript, { style, reset, measurer: measureOnCanvas });
    checkCount(planned);
    const placed = await placeCaptions(planned, context);
    await captionSettings.update({ style });
    return succeed(`${describePlaced(placed)} ${describeHandMade(placed)}`.trim(), placed);
  },
});
