import { TOOLS } from "@/lib/agent/registry";
import styles from "./Help.module.css";

export function Help() {
  return (
    <dl className={styles.help}>
      {TOOLS.map(({ name, example, command }) => (
        <div key={name}>
          <dt>{example}</dt>
          <dd>/{command.name}</dd>
        </div>
      ))}
    </dl>
  );
}
