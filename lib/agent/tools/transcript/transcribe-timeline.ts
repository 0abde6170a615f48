import { defineTool } from "@/lib/agent/tool";
import {
  type TranscriptionArguments,
  toChoice,
  transcriptionArguments,
} from "@/lib/agent/tools/transcription-arguments";
import { parseTranscribeRequest } from "@/lib/agent/transcribe-request";
import { describeRecordings } from "@/lib/project/actions/recordings";
import type { ReadContext } from "@/lib/project/context";
import { ensureTimeline, replacedBy, timelineRequests, transcribeInUse } from "@/lib/project/ensure";
import { offerSpeakers } from "@/lib/project/hear-speakers";
import { type Done, done, failed, propose, type Result } from "@/lib/results/result";
import { count } from "@/lib/results/wording";
import { formatClock } from "@/lib/transcript/clock";

export interface TimelineData {
  summary: string;
  tracks: string[];
  notices: string[];
  /** Assets of which only the parts in use were done, with the arguments that do the rest. */
  partial: { name: string; args: { assetId: string } }[];
}

export const transcribeTimeline = defineTool({
  name: "transcribe_timeline",
  title: "Transcribe the timeline",
  description: "Transcribes all that can be heard on the timeline, and lists its recordings and speakers.",
  parameters: transcriptionArguments.pick({ language: true, modelId: true, again: true }),
  command: {
    name: "timeline",
    hint: "[in language] [with model]",
    parse: parseTranscribeRequest,
  },
  phrases: [
    {
      pattern:
        /^(?:transcribe|(?:make )?(?:me )?(?:an? |the )?transcript of) (?:(?:my|the|this) )?(?:whole )?(?:timeline|project|edit|scene|everything|all)(?<rest> (?:again|(?:again )?(?:in|with|using) .+))?$/i,
      parse: ({ rest = "" }, project) => parseTranscribeRequest(rest, project),
    },
  ],
  example: "Transcribe the timeline",
  resumable: true,
  async run(args, context): Promise<Result<TimelineData, TranscriptionArguments>> {
    if ((await context.transcripts.timeline()).recordings.length === 0) {
      return failed(
        "no-speech",
        "Nothing on the timeline makes a sound. Drag a recording onto it, or unmute its track.",
      );
    }
    const replaced = await replacedBy(context, await timelineRequests(context, toChoice(args)));
    if (replaced.length === 0) return transcribeAndReport(args, context);
    const names = new Intl.ListFormat("en").format(replaced.map(({ name }) => `“${name}”`));
    return propose(`Transcribe the timeline again. The new words replace the present ones of ${names}.`, args);
  },
  apply: transcribeAndReport,
});

async function transcribeAndReport(args: TranscriptionArguments, context: ReadContext): Promise<Done<TimelineData>> {
  if (args.language ?? args.modelId ?? args.again) {
    await transcribeInUse(context, await timelineRequests(context, toChoice(args)));
  }
  const { words, sources, recordings } = await ensureTimeline(context);
  const inUse = recordings.filter(({ assetId, kind }) => kind === "speech" && sources.has(assetId));
  const summary = words.length
    ? `${count(words.length, "word")}, up to ${formatClock(words.at(-1)?.end ?? 0)}.`
    : "There is no speech on the timeline.";
  const notices = recordings.flatMap(
    ({ assetId, name }) => sources.get(assetId)?.notices?.map((text) => `${name}: ${text}`) ?? [],
  );
  const partial = inUse
    .filter(({ assetId }) => !sources.get(assetId)?.complete)
    .map(({ assetId, name }) => ({ name, args: { assetId } }));
  const data: TimelineData = { summary, tracks: describeRecordings(recordings), notices, partial };
  return done([summary, ...data.tracks, ...notices].join("\n"), data, { choices: await offerSpeakers(context) });
}
