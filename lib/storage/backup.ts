import { z } from "zod";
import { Failure } from "@/lib/results/failure";
import { database, startingWith } from "./database";
import { type ProjectKey, projectKeySchema } from "./project-key";
import { languageSchema, rangeSchema, runSchema } from "./run";
import { FORMAT } from "./schema";
import { upgrade } from "./upgrade";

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

const recordsSchema = z.array(projectKeySchema.extend({ kind: z.string(), id: z.string(), value: z.json() }));

const anyFormatSchema = z.object({ runs: z.array(z.unknown()), records: recordsSchema });

const backupSchema = z.object({
  runs: z.array(
    runSchema.extend({
      windows: z.array(
        rangeSchema.extend({
          words: z.array(wordSchema),
          unwritten: z.array(rangeSchema.extend({ language: languageSchema.optional() })).optional(),
          envelope: z.base64().transform(z.util.base64ToUint8Array),
        }),
      ),
    }),
  ),
  records: recordsSchema,
});

export type Backup = z.output<typeof backupSchema>;

/** Transcripts, chats and records, of one project or of all. Settings stay out, so no file can switch a service on. */
export async function exportData(project?: ProjectKey): Promise<Blob> {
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
  if (file.size > MAX_BYTES)
    throw new Failure("too-large", `That is over ${MAX_MEGABYTES} MB. Export one project at a time.`);
  return file;
}

/** Checks an exported file, and brings it to the present format. */
export async function readBackup(file: Blob): Promise<Backup> {
  const refuse = (cause: string) => new Failure("bad-backup", `${cause} Nothing was imported.`);
  if (file.size > MAX_BYTES) throw refuse(`The file is larger than ${MAX_MEGABYTES} MB.`);
  const bytes = await file.arrayBuffer();
  try {
    const json: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
    const header = headerSchema.safeParse(json).data;
    if (!header) throw refuse("The file is not one that Scribe exported.");
    if (header.format > FORMAT) throw refuse("The file is from a newer version of Scribe. Update Scribe first.");
    return backupSchema.parse(upgrade(anyFormatSchema.parse(json), header.format));
  } catch (error) {
    if (error instanceof z.ZodError) throw refuse(`The file is damaged at ${error.issues[0]?.path.join(".")}.`);
    if (error instanceof SyntaxError) throw refuse("The file is cut off, or is not one that Scribe exported.");
    if (!(error instanceof TypeError)) throw error;
    throw refuse("The file is not in UTF-8, as Scribe wrote it. Use the original, or save this one as UTF-8.");
  }
}
