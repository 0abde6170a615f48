import type { Tool } from "@/lib/agent/tool";
import styles from "./CommandList.module.css";

interface Props {
  id: string;
  tools: readonly Tool[];
  highlighted: Tool;
  onPick(tool: Tool): void;
}

const reveal = (option: HTMLElement | null) => void option?.scrollIntoView({ block: "nearest" });

/** The slash commands that fit what is typed. The focus and the keys stay with the message box. */
export function CommandList({ id, tools, highlighted, onPick }: Props) {
  return (
    <div id={id} role="listbox" aria-label="Commands" className={styles.list}>
      {tools.map((tool) => (
        <button
          key={tool.name}
          id={`${id}-${tool.name}`}
          ref={tool === highlighted ? reveal : undefined}
          type="button"
          role="option"
          tabIndex={tool === highlighted ? 0 : -1}
          aria-selected={tool === highlighted}
          className={styles.option}
          onClick={() => onPick(tool)}
        >
          <span>
            <b>/{tool.command.name}</b> {tool.command.hint}
          </span>
          <span>{tool.example}</span>
        </button>
      ))}
    </div>
  );
}
