import { LiveStatus } from "@/components/chat/LiveStatus";
import { useAgentStore } from "@/lib/stores/agent";
import styles from "./Activity.module.css";

/** The running calls, for the tabs that do not show their cards. Quick ones report nothing and are left out. */
export function Activity() {
  const calls = [...useAgentStore((state) => state.calls)].filter(([, call]) => call.progress || call.question);
  if (calls.length === 0) return null;
  return (
    <section className={styles.activity} aria-label="Running">
      {calls.map(([id, call]) => (
        <LiveStatus key={id} call={call} brief />
      ))}
    </section>
  );
}
