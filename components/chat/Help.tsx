import { TOOLS } from "@/lib/agent/registry";
import { setDraft } from "@/lib/stores/view";
import styles from "./Help.module.css";

/** A click puts the example in the message box and does not send it, since most need the user's own words or times. */
export function Help() {
  return (
    <div className={styles.help}>
      {TOOLS.map(({ name, example, command }) => (
        <button key={name} type="button" onClick={() => setDraft(example)}>
          {example} <small>/{command.name}</small>
        </button>
      ))}
    </div>
  );
}
