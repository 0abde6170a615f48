import type { RecordingKind } from "@/lib/transcript/recording-kind";
import type { ProjectKey } from "./project-key";
import { CORRECTION, RECORDING, SPEAKER, STEP, TRACK, TURN, type ValueOf } from "./record-kinds";
import { listRecords } from "./records";

/** All that the user has said about a project's words. It is kept here, so OpenCut's project is not changed. */
export interface Edits {
  corrections: ReadonlyMap<string, ValueOf<typeof CORRECTION>>;
  /** Oldest first. */
  steps: ReadonlyMap<string, ValueOf<typeof STEP>>;
  speakers: ReadonlyMap<string, ValueOf<typeof SPEAKER>>;
  turns: ReadonlyMap<string, ValueOf<typeof TURN>>;
  recordings: ReadonlyMap<string, { kind: RecordingKind }>;
  tracks: ReadonlyMap<string, ValueOf<typeof TRACK>>;
}

export const EDIT_KINDS = [CORRECTION, STEP, SPEAKER, TURN, RECORDING, TRACK].map(({ name }) => name);

export async function readEdits(project: ProjectKey): Promise<Edits> {
  const [corrections, steps, speakers, turns, recordings, tracks] = await Promise.all([
    listRecords(project, CORRECTION),
    listRecords(project, STEP),
    listRecords(project, SPEAKER),
    listRecords(project, TURN),
    listRecords(project, RECORDING),
    listRecords(project, TRACK),
  ]);
  return { corrections, steps, speakers, turns, recordings, tracks };
}

/** In the order in which they apply. */
export function correctionsInForce({ corrections, steps }: Edits): ValueOf<typeof CORRECTION>[] {
  return [...corrections.values()].filter(({ step }) => (steps.get(step)?.state ?? "done") === "done");
}

/** The id of the step that undo or redo would take. */
export function nextStep({ steps }: Edits, direction: "undo" | "redo"): string | undefined {
  const ids = (wanted: string) => [...steps].filter(([, { state }]) => state === wanted).map(([id]) => id);
  return direction === "undo" ? ids("done").at(-1) : ids("undone")[0];
}

/** Sorts after the corrections of earlier steps, and in its own step's order. */
export const correctionId = (step: string, index: number): string => `${step}.${String(index).padStart(6, "0")}`;

/** By asset id, for the recordings that one named person speaks in. */
export function speakerNames({ speakers, turns }: Edits): Map<string, string> {
  const names = new Map<string, string>();
  for (const { assetId, speakerId, range } of turns.values()) {
    const speaker = speakers.get(speakerId);
    if (speaker && !range) names.set(assetId, speaker.name);
  }
  return names;
}
