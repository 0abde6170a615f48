import { defineChannel } from "@/lib/messaging/channel";
import type { Project, Source } from "./run";

export type Change =
  | { type: "settings"; group: string }
  | { type: "transcript"; source: Source }
  | { type: "record"; project: Project; kind: string }
  /** Data was deleted or imported. */
  | { type: "everything" };

export const CHANGES_CHANNEL = "scribe:changes";

/** Posted after each write, so that every page can read again. */
export const changes = defineChannel<Change>(CHANGES_CHANNEL);
