import { z } from "zod";
import { markOf } from "@/lib/transcript/corrections";
import { digest } from "@/lib/transcript/digest";
import { mergeRanges } from "@/lib/transcript/ranges";
import type { StoredRecord } from "../schema";
import { upgradeMessage } from "./chat";

// Format 1 as it was released, and format 2 as this step writes it. Neither follows the present schemas.

const range = z.looseObject({ start: z.number(), end: z.number() });

const runSchema = z.looseObject({
  source: z.object({ origin: z.string(), projectId: z.string(), assetId: z.string() }),
  recipe: z.looseObject({ translate: z.boolean(), passages: z.array(range).optional() }),
  assetName: z.string(),
  projectName: z.string(),
  complete: z.boolean(),
  chosenAt: z.number(),
  windows: z.array(range.extend({ words: z.array(z.looseObject({ language: z.string() })) })),
});
type Run = z.infer<typeof runSchema>;

const stepSchema = z.object({
  revision: z.string(),
  corrections: z.array(
    range.extend({ assetId: z.string(), before: z.string(), after: z.string(), language: z.string() }),
  ),
});

const editsSchema = z.object({
  done: z.array(stepSchema).default([]),
  undone: z.array(stepSchema).default([]),
  tracks: z.record(z.string(), z.unknown()).default({}),
  soundless: z.array(z.string()).default([]),
});
type Edits = z.infer<typeof editsSchema>;

type NewRecord = Pick<StoredRecord, "kind" | "id" | "value">;

export function upgradeFormat1(data: { runs: unknown[]; records: StoredRecord[] }) {
  const { runs } = z.object({ runs: z.array(runSchema) }).parse(data);
  const keyOf = ({ origin, projectId }: { origin: string; projectId: string }) => JSON.stringify([origin, projectId]);
  const projects = new Map([...runs.map(({ source }) => source), ...data.records].map((key) => [keyOf(key), key]));
  const records = [...projects].flatMap(([key, { origin, projectId }]) =>
    upgradeProject(
      runs.filter(({ source }) => keyOf(source) === key).sort((a, b) => a.chosenAt - b.chosenAt),
      data.records.filter((record) => keyOf(record) === key),
    ).map((record) => ({ ...record, origin, projectId })),
  );
  return { runs: runs.map(upgradeRun), records };
}

function upgradeRun({ assetName: _, projectName: __, chosenAt, ...run }: Run) {
  const isPassage = run.recipe.passages !== undefined;
  return {
    ...run,
    covered: mergeRanges(run.windows, 0.001),
    complete: run.complete && !isPassage,
    // The words of a passage showed whether or not it had finished.
    draft: isPassage ? run.windows.length === 0 : !run.complete,
    askedAt: chosenAt,
  };
}

/** A record that cannot be read stays as it is. */
function upgradeProject(runs: Run[], records: StoredRecord[]): NewRecord[] {
  const assetIds = [...new Set(runs.map(({ source }) => source.assetId))];
  let soundless: string[] = [];
  const upgraded = records.flatMap(({ kind, id, value }): NewRecord[] => {
    if (kind === "chat") return [{ kind, id, value: upgradeMessage(value, assetIds) }];
    const edits = kind === "transcript-edits" && editsSchema.safeParse(value).data;
    if (!edits) return [{ kind, id, value }];
    soundless = edits.soundless;
    const tracks = Object.entries(edits.tracks).map(([id, value]) => ({ kind: "track", id, value }));
    return [...upgradeCorrections(edits, runs), ...tracks];
  });
  const latest = runs.at(-1);
  const project = {
    ...(latest && { name: latest.projectName, usedAt: latest.chosenAt }),
    names: Object.fromEntries(runs.map(({ source, assetName }) => [source.assetId, assetName])),
    detected: Object.fromEntries(soundless.map((assetId) => [assetId, "soundless"])),
  };
  return [...upgraded, { kind: "project", id: "", value: project }];
}

function upgradeCorrections({ done, undone }: Edits, runs: Run[]): NewRecord[] {
  return [...done, ...undone.toReversed()].flatMap(({ revision, corrections }, index) => {
    // The same for a database and for its export, so that importing that adds nothing twice, and before all later ids.
    const step = `0${String(index).padStart(7, "0")}-${digest(JSON.stringify(corrections), 8)}`;
    const upgraded = corrections.map((correction, position) => ({
      kind: "correction",
      id: `${step}.${String(position).padStart(6, "0")}`,
      value: {
        ...correction,
        ...(isOfTranslation(correction, runs) && { translation: true }),
        before: markOf(correction.before),
        after: markOf(correction.after),
        step,
      },
    }));
    const state = index < done.length ? "done" : "undone";
    return [...upgraded, { kind: "correction-step", id: step, value: { state, revision } }];
  });
}

/** A translation lay over the transcript, so English typed where it has words, and no English is spoken, was for it. */
function isOfTranslation({ assetId, start, end, language }: Edits["done"][number]["corrections"][number], runs: Run[]) {
  const windowsOf = (translate: boolean) =>
    runs
      .filter(({ source, recipe }) => source.assetId === assetId && recipe.translate === translate)
      .flatMap(({ windows }) => windows.filter((window) => window.start <= end && window.end >= start));
  const isSpoken = windowsOf(false).some(({ words }) => words.some((word) => word.language === language));
  return language === "en" && windowsOf(true).length > 0 && !isSpoken;
}
