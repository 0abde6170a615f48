import type { Asset } from "@/lib/opencut/editor";
import { done } from "@/lib/results/result";
import { count, inQuotes } from "@/lib/results/wording";
import { correctionsInForce, type Edits } from "@/lib/storage/edits";
import type { Transcript } from "@/lib/timeline/projection";
import { type AssetCorrection, applyCorrections, indexAt, type WordPlace } from "@/lib/transcript/corrections";
import { toParagraphs } from "@/lib/transcript/paragraphs";
import { splitByHandWork, typedWords } from "@/lib/user-script/hand-work";
import { matchScript } from "@/lib/user-script/match-script";
import { parseScript, type UserScript } from "@/lib/user-script/parse";
import { findUnsaid, toPassages, type Unsaid, withinClips, wordAt } from "@/lib/user-script/plan-script";
import { speakersOf, toNamedRanges } from "@/lib/user-script/script-speakers";
import type { Action, ActionContext } from "../context";
import { requireWords } from "../ensure";
import { beginStep, correctionWrites } from "./corrections";
import { giveRanges, MAX_NAME_LENGTH } from "./speakers";

export interface ScriptRequest {
  text: string;
  /** Without one, the script is of the timeline. */
  asset?: Asset;
}

/** It holds text of the user's script, and none of the transcript. */
export interface ImportedScript {
  summary: string;
  unsaid: Unsaid[];
}

/** Puts a script's wording and speakers onto the words that were heard, as one step that can be undone. */
export const importScript: Action<ScriptRequest, ImportedScript> = async ({ text, asset }, context) => {
  const script = parseScript(text);
  // The user may correct a word while the question is open, and that correction was not asked about.
  for (;;) {
    const transcript = await requireWords(context, { asset });
    const { edits } = await context.transcripts.words();
    context.progress({ stage: "Matching the script" });
    const draft = draftImport(transcript, edits, script);
    const overrides = await askAboutHandWork(draft, context);
    const result = await context.queue.add(async () => {
      context.signal.throwIfAborted();
      const isSame = (await context.transcripts.read({ asset })) === transcript;
      return isSame && (await context.transcripts.words()).edits === edits && save(draft, overrides, context);
    });
    if (result) return result;
  }
};

type Draft = ReturnType<typeof draftImport>;

function draftImport({ words, sources }: Transcript, edits: Edits, script: UserScript) {
  // In reading order, in which two people who talk at once each keep their sentence whole.
  const shown = toParagraphs(words).flatMap((paragraph) => paragraph.words);
  const places = shown.map(({ assetId, sourceStart: start, sourceEnd: end }): WordPlace => {
    const all = sources.get(assetId)?.words ?? [];
    return { assetId, words: all, index: indexAt(all, { start, end }) };
  });
  // Words with no length can share their times.
  for (const [at, place] of places.entries()) {
    const previous = places[at - 1];
    const twin = previous?.words === place.words ? place.words[previous.index + 1] : undefined;
    if (previous && twin?.start === wordAt(place).start && twin.end === wordAt(place).end)
      place.index = previous.index + 1;
  }
  const found = matchScript(places.map(wordAt), script);
  const match = { ...found, pairs: withinClips(places, found.pairs) };
  const inForce = correctionsInForce(edits).filter(({ translation }) => !translation);
  const typed = [...sources].flatMap(([id, source]) => [
    ...typedWords(
      source.words,
      inForce.filter(({ assetId }) => assetId === id),
    ),
  ]);
  const names = speakersOf(shown, found).map((name) => name?.slice(0, MAX_NAME_LENGTH).trim());
  const given = new Set([...edits.speakers.values()].map(({ name }) => name));
  for (const { speaker } of edits.tracks.values()) if (speaker) given.add(speaker);
  const renamed = shown.flatMap(({ speaker }, index) => {
    const name = names[index];
    return name && name !== speaker && given.has(speaker) ? { index, own: speaker, scripted: name } : [];
  });
  const handWork = splitByHandWork(places, match, new Set(typed));
  return { ...handWork, edits, inForce, sources, shown, places, found, match, names, renamed };
}

/** Whether the script is to replace what the user corrected or named. */
async function askAboutHandWork({ clashes, renamed }: Draft, { ask }: ActionContext): Promise<boolean> {
  const [[word], [name]] = [clashes, renamed];
  if (!word && !name) return false;
  const parts = [
    word &&
      `The script differs from ${count(clashes.length, "correction")} of yours: it has ${inQuotes(word.scripted)} for ${inQuotes(word.own)}.`,
    name &&
      `The script gives ${count(renamed.length, "word")} another speaker than you did: it has ${inQuotes(name.scripted)} for ${inQuotes(name.own)}.`,
  ];
  const answer = await ask({
    text: parts.filter(Boolean).join(" "),
    options: [
      { value: "keep", label: "Keep mine", detail: "The rest of the script is used." },
      { value: "replace", label: "Use the script everywhere" },
    ],
  });
  return answer === "replace";
}

async function save(draft: Draft, overrides: boolean, context: ActionContext) {
  const { edits, places, match, free, clashes, renamed, shown } = draft;
  const pairs = [...free, ...(overrides ? clashes.map(({ pair }) => pair) : [])];
  const passages = toPassages(places, { ...match, pairs: pairs.sort((a, b) => a.heard.from - b.heard.from) });
  const names = [...draft.names];
  if (!overrides) for (const { index } of renamed) names[index] = undefined;
  const ranges = toNamedRanges(places, names);

  const changed = countChanges(draft, passages);
  const stored = new Set(draft.inForce.flatMap(({ script, assetId, text }) => (script ? `${assetId} ${text}` : [])));
  const isNew =
    changed > 0 ||
    names.some((name, index) => name && name !== shown[index]?.speaker) ||
    passages.some(({ assetId, text }) => !stored.has(`${assetId} ${text}`));
  if (isNew) {
    const { step, writes } = await beginStep(context, edits);
    await context.transcripts.edit([
      ...writes,
      ...correctionWrites(passages, step),
      ...giveRanges(edits, ranges, step),
    ]);
  }

  const unsaid = findUnsaid(places, draft.found);
  const people = [...new Set(ranges.map(({ name }) => name))];
  const unscripted = draft.found.pairs.reduce((left, { heard }) => left - (heard.to - heard.from), places.length);
  const summary = [
    isNew ? `Imported the script, which changed ${count(changed, "word")}.` : "The script changes nothing.",
    isNew &&
      people.length > 0 &&
      `It names ${people.length > 6 ? count(people.length, "speaker") : LIST.format(people)}.`,
    !overrides && clashes.length + renamed.length > 0 && "What you had corrected or named is kept.",
    unscripted > 0 && `Kept ${count(unscripted, "spoken word")} that it does not have.`,
    unsaid.length > 0 &&
      `Left out ${count(unsaid.length, "passage of it that was", "passages of it that were")} not heard.`,
  ]
    .filter(Boolean)
    .join(" ");
  return done(summary, { summary, unsaid });
}

const LIST = new Intl.ListFormat("en-GB");

/** How many words will read otherwise than they do now. */
function countChanges({ sources }: Draft, passages: readonly AssetCorrection[]): number {
  let changed = 0;
  for (const [id, { words }] of sources) {
    const own = passages.filter(({ assetId }) => assetId === id);
    if (own.length === 0) continue;
    const before = new Set(words.map(({ start, text }) => `${start} ${text}`));
    changed += applyCorrections(words, own).filter(({ start, text }) => !before.has(`${start} ${text}`)).length;
  }
  return changed;
}
