import type { z } from "zod";
import { defineRecords } from "./records";
import type { Project } from "./run";

export const CHAT_KIND = "chat";

/** A project's chat is one record a message, so that saving a message does not write the others again. */
export function defineChats<Message extends { id: string }>(schema: z.ZodType<Message>) {
  const records = defineRecords(CHAT_KIND, schema);
  return {
    /** In the order of their ids. */
    load: async (project: Project) => [...(await records.list(project)).values()],
    /** Adds the message, or replaces the one with its id. */
    save: (project: Project, message: Message) => records.put(project, message, message.id),
    delete: (project: Project, messageId: string) => records.delete(project, messageId),
    clear: records.clear,
    subscribe: records.subscribe,
  };
}
