import { z } from "zod";
import { fail, succeed } from "@/lib/agent/result";
import { defineTool } from "@/lib/agent/tool";
import { transcribeVideo } from "@/lib/agent/tools/transcribe-video";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import { count } from "@/lib/agent/wording";
import { speechInUse } from "@/lib/timeline/projection";
import { formatClock } from "@/lib/transcript/clock";
import { loadTimelineTranscript, requireTimelineTranscript, transcribeInUse } from "./load";
import { describeTracks } from "./set-track";

export interface TimelineData {
  summary: string;
  tracks: string[];
  notices: string[];
  /** Assets of which only the parts in use were done, with the arguments that do the rest. */
  partial: { name: string; args: z.input<typeof transcribeVideo.parameters> }[];
}

const { language, modelId } = transcribeVideo.parameters.shape;

export const transcribeTimeline = defineTool({
  name: "transcribe_timeline",
  title: "Transcribe the timeline",
  description: "Transcribes all that can be heard on the timeline, and lists its tracks and speakers.",
  parameters: z.object({ language, modelId }),
  command: {
    name: "timeline",
    hint: "[in language] [with model]",
    parse: parseTranscribeRequest,
  },
  phrases: [
    {
      pattern:
        /^(?:transcribe|(?:show |make )?(?:me )?(?:an? |the )?transcript of) (?:(?:my|the|this) )?(?:whole )?(?:timeline|project|edit|scene|everything|all)(?<rest> (?:in|with|using) .+)?$/i,
      parse: ({ rest = "" }, project) => parseTranscribeRequest(rest, project),
    },
  ],
  example: "Transcribe the timeline",
  resumable: true,
  async run(args, context) {
    const { tracks, recordings } = await loadTimelineTranscript(context);
    if (recordings.length === 0) {
      return fail("Nothing on the timeline makes a sound. Drag a recording onto it, or unmute its track.");
    }
    if (args.language ?? args.modelId) {
      for (const [assetId, ranges] of speechInUse(tracks)) await transcribeInUse(context, assetId, { ranges }, args);
    }
    const transcript = await requireTimelineTranscript(context);
    const { words, sources } = transcript;
    const inUse = context.project.assets.filter(({ id }) => sources.has(id));
    const summary = words.length
      ? `${count(words.length, "word")}, up to ${formatClock(words.at(-1)?.end ?? 0)}.`
      : "There is no speech on the timeline.";
    const notices = inUse.flatMap(({ id, name }) => sources.get(id)?.notices?.map((text) => `${name}: ${text}`) ?? []);
    const partial = inUse
      .filter(({ id }) => !sources.get(id)?.complete)
      .map(({ id, name }) => ({ name, args: { ...args, assetId: id } }));
    const data: TimelineData = { summary, tracks: describeTracks(transcript), notices, partial };
    return succeed([summary, ...data.tracks, ...notices].join("\n"), data);
  },
});
