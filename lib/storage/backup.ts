import { z } from "zod";
import { changes } from "./changes";
import { database, startingWith } from "./database";
import { languageSchema, type Project, projectSchema, rangeSchema, runSchema } from "./run";
import { FORMAT } from "./schema";

const PRODUCT = "scribe-for-opencut";

/** About 200 hours of speech, and short of the longest string that the browser can parse. */
const MAX_MEGABYTES = 400;
const MAX_BYTES = MAX_MEGABYTES * 1e6;

const wordSchema = rangeSchema.extend({
  text: z.string(),
  spaceBefore: z.boolean(),
  confidence: z.number(),
  language: languageSchema,
  measured: z.boolean(),
  filler: z.literal(true).optional(),
});

const headerSchema = z.object({ product: z.literal(PRODUCT), format: z.int().positive() });

const backupSchema = headerSchema.extend({
  runs: z.array(
    runSchema.extend({
      windows: z.array(
        rangeSchema.extend({ words: z.array(wordSchema), envelope: z.base64().transform(z.util.base64ToUint8Array) }),
      ),
    }),
  ),
  records: z.array(projectSchema.extend({ kind: z.string(), id: z.string(), value: z.json() })),
});

/** Transcripts, chats and records, of one project or of all. Settings stay out, so no file can switch a service on. */
export async function exportData(project?: Project): Promise<Blob> {
  const chosen = () => (project ? startingWith(project.origin, project.projectId) : startingWith());
  const transaction = (await database()).transaction(["runs", "windows", "records"]);
  const runs: Blob[] = [];
  for (const run of await transaction.objectStore("runs").index("source").getAll(chosen())) {
    const stored = await transaction.objectStore("windows").getAll(startingWith(run.id));
    const windows = stored.map(({ start, end, words, envelope }) => ({
      start,
      end,
      words,
      envelope: z.util.uint8ArrayToBase64(envelope),
    }));
    // One run at a time, so that the whole is never in memory.
    runs.push(new Blob([runs.length > 0 ? ",\n" : "", JSON.stringify({ ...run, windows })]));
  }
  const records = JSON.stringify(await transaction.objectStore("records").getAll(chosen()));
  const head = `{"product":"${PRODUCT}","format":${FORMAT},"runs":[\n`;
  const file = new Blob([head, ...runs, `\n],"records":${records}}\n`], { type: "application/json" });
  if (file.size > MAX_BYTES) throw new Error(`That is over ${MAX_MEGABYTES} MB. Export one project at a time.`);
  return file;
}

export interface ImportSummary {
  transcripts: number;
  records: number;
  /** Items that were stored already, and stayed as they were. */
  kept: number;
}

/** Adds all of a file or none of it. What is stored already is never replaced, save an unfinished transcript. */
export async function importData(file: Blob): Promise<ImportSummary> {
  const { runs, records } = await readBackup(file);
  const summary = { transcripts: 0, records: 0, kept: 0 };
  const transaction = (await database()).transaction(["runs", "windows", "records"], "readwrite");
  const [runStore, windowStore, recordStore] = [
    transaction.objectStore("runs"),
    transaction.objectStore("windows"),
    transaction.objectStore("records"),
  ];
  await Promise.all([
    transaction.done,
    ...runs.map(async ({ windows, ...run }) => {
      const stored = await runStore.get(run.id);
      if (stored && (stored.complete || !run.complete)) return summary.kept++;
      summary.transcripts++;
      return Promise.all([
        runStore.put(run),
        windowStore.delete(startingWith(run.id)),
        ...windows.map((window) => windowStore.put({ ...window, runId: run.id })),
      ]);
    }),
    ...records.map(async (record) => {
      if (await recordStore.getKey([record.origin, record.projectId, record.kind, record.id])) return summary.kept++;
      summary.records++;
      return recordStore.put(record);
    }),
  ]);
  changes.post({ type: "everything" });
  return summary;
}

async function readBackup(file: Blob) {
  const refuse = (cause: string) => new Error(`${cause} Nothing was imported.`);
  if (file.size > MAX_BYTES) throw refuse(`The file is larger than ${MAX_MEGABYTES} MB.`);
  const json = await new Response(file).json().catch(() => {
    throw refuse("The file is cut off, or is not one that Scribe exported.");
  });
  const header = headerSchema.safeParse(json);
  if (!header.success) throw refuse("The file is not one that Scribe exported.");
  if (header.data.format > FORMAT) throw refuse("The file is from a newer version of Scribe. Update Scribe first.");
  const backup = backupSchema.safeParse(json);
  if (!backup.success) throw refuse(`The file is damaged at ${backup.error.issues[0]?.path.join(".")}.`);
  return backup.data;
}
