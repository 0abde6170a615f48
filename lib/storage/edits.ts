import type { SpeakerChoices } from "@/lib/timeline/choices";
import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { ProjectKey } from "./project-key";
import {
  CORRECTION,
  MERGE,
  RECORDING,
  SPEAKER,
  SPEAKER_COUNT,
  STEP,
  TRACK,
  TURN,
  type ValueOf,
  VOICE_OWNER,
} from "./record-kinds";
import { listRecords } from "./records";

/** All that the user has said about a project's words. It is kept here, so OpenCut's project is not changed. */
export interface Edits {
  corrections: ReadonlyMap<string, ValueOf<typeof CORRECTION>>;
  /** Oldest first. */
  steps: ReadonlyMap<string, ValueOf<typeof STEP>>;
  speakers: ReadonlyMap<string, ValueOf<typeof SPEAKER>>;
  turns: ReadonlyMap<string, ValueOf<typeof TURN>>;
  voiceOwners: ReadonlyMap<string, ValueOf<typeof VOICE_OWNER>>;
  merges: ReadonlyMap<string, ValueOf<typeof MERGE>>;
  speakerCounts: ReadonlyMap<string, ValueOf<typeof SPEAKER_COUNT>>;
  recordings: ReadonlyMap<string, { kind: RecordingKind }>;
  tracks: ReadonlyMap<string, ValueOf<typeof TRACK>>;
}

export const EDIT_KINDS = [CORRECTION, STEP, SPEAKER, TURN, VOICE_OWNER, MERGE, SPEAKER_COUNT, RECORDING, TRACK].map(
  ({ name }) => name,
);

export async function readEdits(project: ProjectKey): Promise<Edits> {
  const [corrections, steps, speakers, turns, voiceOwners, merges, speakerCounts, recordings, tracks] =
    await Promise.all([
      listRecords(project, CORRECTION),
      listRecords(project, STEP),
      listRecords(project, SPEAKER),
      listRecords(project, TURN),
      listRecords(project, VOICE_OWNER),
      listRecords(project, MERGE),
      listRecords(project, SPEAKER_COUNT),
      listRecords(project, RECORDING),
      listRecords(project, TRACK),
    ]);
  return { corrections, steps, speakers, turns, voiceOwners, merges, speakerCounts, recordings, tracks };
}

/** In the order in which they apply. */
function inForce<Value extends { step?: string }>(records: ReadonlyMap<string, Value>, { steps }: Edits): Value[] {
  return [...records.values()].filter(({ step = "" }) => (steps.get(step)?.state ?? "done") === "done");
}

export const correctionsInForce = (edits: Edits): ValueOf<typeof CORRECTION>[] => inForce(edits.corrections, edits);

/** The id of the step that undo or redo would take. */
export function nextStep({ steps }: Edits, direction: "undo" | "redo"): string | undefined {
  const ids = (wanted: string) => [...steps].filter(([, { state }]) => state === wanted).map(([id]) => id);
  return direction === "undo" ? ids("done").at(-1) : ids("undone")[0];
}

/** Sorts after the corrections of earlier steps, and in its own step's order. */
export const correctionId = (step: string, index: number): string => `${step}.${String(index).padStart(6, "0")}`;

/** The speakers with this name that have not been merged into another. */
export function speakersCalled(edits: Edits, name: string): string[] {
  const merged = new Set(inForce(edits.merges, edits).map(({ from }) => from));
  return [...edits.speakers].flatMap(([id, speaker]) => (speaker.name === name && !merged.has(id) ? id : []));
}

/** Who the user says speaks where, by the names that they have now. */
export function speakerChoices(edits: Edits): SpeakerChoices {
  const merges = inForce(edits.merges, edits);
  const nameOf = (speakerId: string) =>
    edits.speakers.get(merges.reduce((id, { from, to }) => (id === from ? to : id), speakerId))?.name;
  const names = new Map([...edits.speakers.keys()].map((id) => [id, nameOf(id)]));
  const named = <Value extends { speakerId: string; step?: string }>(records: ReadonlyMap<string, Value>) =>
    inForce(records, edits).flatMap((record) => {
      const name = names.get(record.speakerId);
      return name ? [{ ...record, name }] : [];
    });
  const turns = named(edits.turns);
  return {
    speakerNames: new Map(turns.flatMap(({ assetId, range, name }) => (range ? [] : [[assetId, name] as const]))),
    namedRanges: turns.flatMap(({ assetId, range, name }) => (range ? { assetId, range, name } : [])),
    namedVoices: named(edits.voiceOwners),
  };
}
