import { z } from "zod";
import { Failure } from "@/lib/results/failure";
import type { Excerpt } from "@/lib/speech/speakers/listen";
import type { TimeRange } from "@/lib/transcript/time-range";
import type { VoicePrint } from "@/lib/transcript/voice-print";
import type { FoundVoices } from "@/lib/transcript/voices";
import { changes } from "./changes";
import { database } from "./database";
import type { ProjectKey, Source } from "./project-key";
import { PHRASES, type RecordKind, VOICES } from "./record-kinds";
import { listRecords } from "./records";
import { coveredBy } from "./runs";

const encode = (print: VoicePrint) => z.util.uint8ArrayToBase64(Uint8Array.from(print));
const decode = (print: string) => new Int8Array(z.util.base64ToUint8Array(print));

/** The keys of a recording's phrases, whose ids are its own, a space and a time. */
export const phraseKeys = ({ origin, projectId, assetId }: Source): IDBKeyRange =>
  IDBKeyRange.bound([origin, projectId, PHRASES.name, `${assetId} `], [origin, projectId, PHRASES.name, `${assetId}!`]);

/** Nothing of a voice may outlive its transcript, which the user can delete at any moment. */
async function putBesideTranscript<Value>(source: Source, kind: RecordKind<Value>, id: string, value: Value) {
  const { origin, projectId, assetId } = source;
  const transaction = (await database()).transaction(["runs", "records"], "readwrite");
  if ((await transaction.objectStore("runs").index("source").count([origin, projectId, assetId])) === 0) {
    throw new Failure("deleted", "The transcript was deleted while its speakers were being found.");
  }
  const record = { origin, projectId, kind: kind.name, id, value };
  await Promise.all([transaction.done, transaction.objectStore("records").put(record)]);
}

export function writePhrases(source: Source, window: TimeRange, heard: Excerpt[]): Promise<void> {
  const excerpts = heard.map((phrases) => phrases.map((phrase) => ({ ...phrase, print: encode(phrase.print) })));
  return putBesideTranscript(source, PHRASES, `${source.assetId} ${window.start.toFixed(2)}`, { ...window, excerpts });
}

export async function readPhrases(source: Source): Promise<{ covered: TimeRange[]; excerpts: Excerpt[] }> {
  const records = await (await database()).getAll("records", phraseKeys(source));
  const windows = records.flatMap(({ value }) => PHRASES.schema.safeParse(value).data ?? []);
  const excerpts = windows.sort((a, b) => a.start - b.start).flatMap((window) => window.excerpts);
  return {
    covered: coveredBy(windows),
    excerpts: excerpts.map((phrases) => phrases.map((phrase) => ({ ...phrase, print: decode(phrase.print) }))),
  };
}

export async function writeVoices(source: Source, found: FoundVoices): Promise<void> {
  const { origin, projectId, assetId } = source;
  const voices = found.voices.map((voice) => ({ ...voice, print: encode(voice.print) }));
  await putBesideTranscript(source, VOICES, assetId, { ...found, voices });
  changes.post({ type: "records", project: { origin, projectId }, keys: [{ kind: VOICES.name, id: assetId }] });
}

/** By asset id. */
export async function readVoices(project: ProjectKey): Promise<Map<string, FoundVoices>> {
  return new Map(
    [...(await listRecords(project, VOICES))].map(([assetId, found]) => [
      assetId,
      { ...found, voices: found.voices.map((voice) => ({ ...voice, print: decode(voice.print) })) },
    ]),
  );
}
