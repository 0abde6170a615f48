import { ArrowUp, Square, Trash2 } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import { useStore } from "zustand";
import { useChat, useOpenProject } from "@/components/shell/project-context";
import { Button, IconButton } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { languageModelSettings } from "@/lib/agent/providers/settings";
import { TOOLS } from "@/lib/agent/registry";
import type { Tool } from "@/lib/agent/tool";
import { useSettings } from "@/lib/stores/use-settings";
import { notify, openSettings } from "@/lib/stores/view";
import { CommandList } from "./CommandList";
import styles from "./Composer.module.css";

const MAX_REQUEST_CHARACTERS = 20_000;

/** In this order, a command typed in full comes before those that begin with it. */
const COMMANDS = TOOLS.toSorted((a, b) => a.command.name.localeCompare(b.command.name));

export function Composer({ onSend }: { onSend(text: string): void }) {
  const { agent, composer } = useOpenProject();
  const draft = useStore(composer, (state) => state.draft);
  /** The highlighted command, or null once Escape has closed the list. */
  const [position, setPosition] = useState<number | null>(0);
  const input = useRef<HTMLTextAreaElement>(null);
  const listId = useId();
  const thinking = useStore(agent.state, ({ reply }) => reply !== undefined);
  const empty = useChat((state) => state.messages.length === 0);
  const model = useSettings(languageModelSettings);

  const typed = draft.toLowerCase();
  const commands = typed ? COMMANDS.filter(({ command }) => `/${command.name}`.startsWith(typed)) : [];
  const highlighted = position === null ? undefined : commands[position];

  // Ready to type when the panel opens, and when the help puts an example here.
  useEffect(() => input.current?.focus(), [draft]);

  function edit(text: string) {
    composer.setState({ draft: text });
    setPosition(0);
  }
  const complete = ({ command }: Tool) => edit(`/${command.name} `);

  function send() {
    const text = draft.trim();
    if (!text || thinking) return;
    if (text.length > MAX_REQUEST_CHARACTERS) {
      return notify(`A message can have at most ${MAX_REQUEST_CHARACTERS.toLocaleString("en")} characters.`, "error");
    }
    onSend(text);
    edit("");
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key } = event;
    if (event.nativeEvent.isComposing || event.shiftKey) return;
    if (highlighted && (key === "ArrowDown" || key === "ArrowUp")) {
      setPosition((commands.indexOf(highlighted) + (key === "ArrowDown" ? 1 : commands.length - 1)) % commands.length);
    } else if (highlighted && (key === "Tab" || (key === "Enter" && typed !== `/${highlighted.command.name}`))) {
      complete(highlighted);
    } else if (key === "Enter") send();
    else if (key === "Escape" && highlighted) setPosition(null);
    else if (key === "Escape") agent.stop();
    else return;
    event.preventDefault();
  }

  return (
    <div className={styles.composer}>
      {highlighted && <CommandList id={listId} tools={commands} highlighted={highlighted} onPick={complete} />}
      <div className={styles.box}>
        <textarea
          ref={input}
          rows={1}
          dir="auto"
          aria-label="Message"
          aria-autocomplete="list"
          aria-controls={highlighted && listId}
          aria-activedescendant={highlighted && `${listId}-${highlighted.name}`}
          placeholder="Ask, or type / for commands"
          value={draft}
          onChange={(event) => edit(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {thinking ? (
          <IconButton variant="secondary" icon={Square} label="Stop" onClick={() => agent.stop()} />
        ) : (
          <IconButton variant="primary" icon={ArrowUp} label="Send" disabled={!draft.trim()} onClick={send} />
        )}
      </div>
      <Row spread>
        <Button small variant="ghost" className={styles.model} onClick={openSettings}>
          <span>
            {model?.enabled
              ? `${model.model} at ${new URL(model.address).host}`
              : "Built-in commands · Add a language model"}
          </span>
        </Button>
        <Menu trigger={<IconButton small icon={Trash2} label="Clear the chat" disabled={empty} />}>
          <MenuItem onSelect={() => agent.clear()}>Clear the chat, keep the transcripts</MenuItem>
        </Menu>
      </Row>
    </div>
  );
}
