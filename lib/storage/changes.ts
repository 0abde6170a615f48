import { defineChannel } from "@/lib/messaging/channel";
import type { ProjectKey, Source } from "./project-key";

export type Change =
  | { type: "settings"; group: string }
  | { type: "transcript"; source: Source }
  /** `author` lets a page know its own writes. */
  | { type: "records"; project: ProjectKey; keys: { kind: string; id: string }[]; author?: string }
  /** Data was deleted or imported. */
  | { type: "everything" };

export const CHANGES_CHANNEL = "scribe:changes";

/** Posted after each write, so that every page can read again. */
export const changes = defineChannel<Change>(CHANGES_CHANNEL);
