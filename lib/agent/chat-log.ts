import { createStore } from "zustand/vanilla";
import { toFailed } from "@/lib/results/failure";
import { changes } from "@/lib/storage/changes";
import { type ChatMessage, messageSchema } from "@/lib/storage/message";
import { type ProjectKey, sameProject } from "@/lib/storage/project-key";
import { CHAT } from "@/lib/storage/record-kinds";
import { listRecords, nextId, put, type RecordWrite, readRecord, remove, writeRecords } from "@/lib/storage/records";

export interface ChatState {
  /** Oldest first. */
  messages: readonly ChatMessage[];
  /** While they are read from storage. */
  loading: boolean;
  /** Why they could not be read or saved. */
  error: string | null;
}

/** One project's messages, the same in every panel. A change shows at once and is then stored, a record a message. */
export class ChatLog {
  readonly state = createStore<ChatState>(() => ({ messages: [], loading: true, error: null }));
  readonly loaded: Promise<void>;
  private readonly author = crypto.randomUUID();
  /** For each reading under way, the messages changed here since it began. What it finds of those is out of date. */
  private readonly readings = new Set<Set<string>>();
  /** Storage is behind on these too. */
  private readonly unsaved = new Set<string>();

  constructor(
    private readonly project: ProjectKey,
    signal: AbortSignal,
  ) {
    changes.listen((change) => {
      if (change.type === "everything") void this.read();
      if (change.type !== "records" || change.author === this.author || !sameProject(change.project, project)) return;
      const ids = change.keys.flatMap(({ kind, id }) => (kind === CHAT.name ? id : []));
      if (ids.length > 0) void this.read(ids);
    }, signal);
    this.loaded = this.read().then(() => this.state.setState({ loading: false }));
  }

  get messages(): readonly ChatMessage[] {
    return this.state.getState().messages;
  }

  find(id: string): ChatMessage | undefined {
    return this.messages.findLast((message) => message.id === id);
  }

  nextId(): string {
    return nextId(this.messages.at(-1)?.id);
  }

  /** Takes up what other pages have stored of these messages, or of all. */
  async read(ids?: readonly string[]): Promise<void> {
    const own = new Set(this.unsaved);
    this.readings.add(own);
    try {
      const stored = ids
        ? await Promise.all(ids.map((id) => readRecord(this.project, CHAT, id)))
        : [...(await listRecords(this.project, CHAT)).values()];
      const kept = this.messages.filter(({ id }) => own.has(id) || (ids && !ids.includes(id)));
      const read = stored.filter((message): message is ChatMessage => message !== undefined && !own.has(message.id));
      this.state.setState({ messages: [...kept, ...read].sort((a, b) => (a.id < b.id ? -1 : 1)) });
    } catch (cause) {
      this.state.setState({ error: `This chat could not be read. ${toFailed(cause).text}` });
    } finally {
      this.readings.delete(own);
    }
  }

  add(message: ChatMessage): Promise<void> {
    return this.write([...this.messages, message], [store(message)]);
  }

  /** Does nothing once the message is removed, so a call that ends after Clear does not come back. */
  async replace(message: ChatMessage): Promise<void> {
    const index = this.messages.findLastIndex(({ id }) => id === message.id);
    if (index >= 0) await this.write(this.messages.with(index, message), [store(message)]);
  }

  remove(...ids: string[]): Promise<void> {
    const messages = this.messages.filter(({ id }) => !ids.includes(id));
    return this.write(
      messages,
      ids.map((id) => remove(CHAT, id)),
    );
  }

  private async write(messages: readonly ChatMessage[], writes: RecordWrite[]): Promise<void> {
    for (const changed of this.readings) for (const { id } of writes) changed.add(id);
    this.state.setState({ messages });
    const error = await writeRecords(this.project, writes, this.author).then(
      () => null,
      (cause) => `This chat is not being saved. ${toFailed(cause).text}`,
    );
    for (const { id } of writes) this.unsaved[error ? "add" : "delete"](id);
    if (error !== this.state.getState().error) this.state.setState({ error });
  }
}

/** The schema leaves out what only the language model reads. */
const store = (message: ChatMessage) => put(CHAT, message.id, messageSchema.parse(message));
