import { useOpenProject } from "@/components/shell/project-context";
import { TOOLS } from "@/lib/agent/registry";
import styles from "./Help.module.css";

/** A click puts the example in the message box and does not send it, since most need the user's own words or times. */
export function Help() {
  const { composer } = useOpenProject();
  return (
    <div className={styles.help}>
      {TOOLS.map(({ name, example, command }) => (
        <button key={name} type="button" onClick={() => composer.setState({ draft: example })}>
          {example} <small>/{command.name}</small>
        </button>
      ))}
    </div>
  );
}
