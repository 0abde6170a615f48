import { LiveStatus } from "@/components/chat/LiveStatus";
import styles from "./Activity.module.css";
import { useChat, useTasks } from "./project-context";

/** The running work whose card is not in sight. Quick work reports nothing and is left out. */
export function Activity({ besideChat }: { besideChat: boolean }) {
  const messages = useChat((state) => state.messages);
  const hasCard = (id: string) => besideChat && messages.some((message) => message.id === id);
  const tasks = [...useTasks((tasks) => tasks)].filter(
    ([id, task]) => (task.progress || task.question) && !hasCard(id),
  );
  if (tasks.length === 0) return null;
  return (
    <section className={styles.activity} aria-label="Running">
      {tasks.map(([id, task]) => (
        <LiveStatus key={id} task={task} brief />
      ))}
    </section>
  );
}
