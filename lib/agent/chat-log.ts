import { defineChats } from "@/lib/storage/chats";
import type { Project } from "@/lib/storage/run";
import { type ChatMessage, messageSchema } from "./message";
import { toFailure } from "./result";

const chats = defineChats(messageSchema);

/** One project's messages. A change shows at once and is then stored; a failure to store it is `error`. */
export class ChatLog {
  messages: readonly ChatMessage[] = [];
  loading = true;
  error: string | null = null;

  constructor(
    private readonly project: Project,
    private readonly onChange: () => void,
  ) {}

  async load(): Promise<void> {
    await this.report(async () => {
      this.messages = await chats.load(this.project);
    });
    this.loading = false;
    this.onChange();
  }

  /** Ids give the chat its order: this one sorts after all others, even if the clock was set back. */
  nextId(): string {
    const latest = Number.parseInt(this.messages.at(-1)?.id ?? "", 10) || 0;
    return `${Math.max(Date.now(), latest + 1)}-${crypto.randomUUID().slice(0, 8)}`;
  }

  add(message: ChatMessage): Promise<void> {
    this.set([...this.messages, message]);
    return this.report(() => chats.save(this.project, message));
  }

  /** Does nothing once the message is removed, so a call that ends after Clear does not come back. */
  async replace(message: ChatMessage): Promise<void> {
    const index = this.messages.findLastIndex(({ id }) => id === message.id);
    if (index < 0) return;
    this.set(this.messages.with(index, message));
    await this.report(() => chats.save(this.project, message));
  }

  remove(id: string): Promise<void> {
    this.set(this.messages.filter((message) => message.id !== id));
    return this.report(() => chats.delete(this.project, id));
  }

  clear(): Promise<void> {
    this.set([]);
    return this.report(() => chats.clear(this.project));
  }

  private set(messages: readonly ChatMessage[]): void {
    this.messages = messages;
    this.onChange();
  }

  private async report(work: () => Promise<void>): Promise<void> {
    const error = await work().then(
      () => null,
      (cause) => `This chat is not being saved. ${toFailure(cause).error}`,
    );
    if (error === this.error) return;
    this.error = error;
    this.onChange();
  }
}
