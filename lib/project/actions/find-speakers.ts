import type { Asset } from "@/lib/opencut/editor";
import { done } from "@/lib/results/result";
import { count as countOf, listOf } from "@/lib/results/wording";
import { SPEAKER_COUNT } from "@/lib/storage/record-kinds";
import { nextId, put, remove } from "@/lib/storage/records";
import { transcriptionSettings } from "@/lib/storage/transcription-settings";
import type { Action, ActionContext } from "../context";
import { requireWords } from "../ensure";
import { hearSpeakers, missingSpeakerModels, requireSpeakerModels, speechIn } from "../hear-speakers";
import { unnameRecordings } from "./recordings";
import { SpeakerWrites } from "./speakers";

export interface SpeakerSearch {
  /** When absent, all the speech on the timeline. */
  asset?: Asset;
  /** How many people there are in it. When absent, that is found too. */
  count?: number;
  /** Leaves the counts that were given before as they are. */
  keepsCounts?: boolean;
  /** The user has seen the size of the download. */
  agreed?: boolean;
}

/** Tells the voices apart. The names and turns that the user has set stay. */
export const findSpeakers: Action<SpeakerSearch> = async ({ asset, count, keepsCounts, agreed }, context) => {
  const { transcripts } = context;
  await requireWords(context, { asset });
  const isFirst = (await missingSpeakerModels()).length > 0;
  await requireSpeakerModels(context, agreed);
  if (isFirst) await transcriptionSettings.update({ findSpeakers: true });

  const { spoken, edits } = await transcripts.words();
  const inScope = asset ? [asset.id] : speechIn(await transcripts.timeline());
  const assetIds = inScope.filter((id) => spoken.get(id)?.words.length);
  if (!keepsCounts)
    await transcripts.edit(
      assetIds.map((id) => (count ? put(SPEAKER_COUNT, id, { count, assetIds }) : remove(SPEAKER_COUNT, id))),
    );
  await hearSpeakers(context, assetIds);
  const isNamed = [edits.turns, edits.tracks, edits.voiceOwners].some(({ size }) => size > 0);
  if (isNamed) for (const assetId of assetIds) await offerToDivide(assetId, context);

  const { speakers } = await transcripts.read({ asset });
  const { voices: found } = await transcripts.words();
  const text = [`${countOf(speakers.length, "speaker")}: ${listOf(speakers)}.`];
  if (count && speakers.length !== count) {
    const numbers = new Set(
      assetIds.flatMap((id) => found.get(id)?.voices.map(({ counted }) => counted?.number) ?? []),
    );
    text.push(
      numbers.size < count
        ? `Only ${countOf(numbers.size, "voice")} could be told apart. Select the other words and give them to a speaker.`
        : `${countOf(count, "voice was", "voices were")} told apart, ${isNamed ? "and what you set by hand still holds" : "but not all have words here"}.`,
    );
  }
  return done(text.join(" "));
};

/** A name for all of a recording hides its other voices, and is the user's to give up. */
async function offerToDivide(assetId: string, { transcripts, ask, queue, project }: ActionContext): Promise<void> {
  const transcript = await transcripts.timeline();
  const speaking = transcript.cast.get(assetId)?.voices.filter(({ isWhole, isBleed }) => isWhole && !isBleed) ?? [];
  const [main, other] = speaking.toSorted((a, b) => b.words - a.words);
  if (!main || !other) return;
  const file = project.assets.find(({ id }) => id === assetId)?.name ?? assetId;
  const answer = await ask({
    text: `You set all of “${file}” to “${main.name}”, but it has ${speaking.length} voices.`,
    options: [
      { value: "divide", label: "Tell them apart", detail: `The one who says most stays “${main.name}”.` },
      { value: "keep", label: `Keep it all “${main.name}”` },
    ],
  });
  if (answer === "keep") return;
  await queue.add(async () => {
    const { edits } = await transcripts.words();
    const change = new SpeakerWrites(edits, nextId([...edits.steps.keys()].at(-1)));
    change.giveVoice(transcript, assetId, transcript.cast.get(assetId)?.voices.indexOf(main) ?? 0, main.name);
    unnameRecordings(change, edits, transcript, [assetId]);
    await transcripts.edit(change.writes);
  });
}
