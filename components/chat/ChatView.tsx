import { ArrowDown } from "lucide-react";
import { useEffect } from "react";
import { useChat, useOpenProject } from "@/components/shell/project-context";
import { IconButton } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { notifyError } from "@/lib/stores/view";
import { AssistantReply } from "./AssistantReply";
import styles from "./ChatView.module.css";
import { Composer } from "./Composer";
import { ToolCall } from "./ToolCall";
import { useFollowEnd } from "./use-follow-end";
import { Welcome } from "./Welcome";

export function ChatView() {
  const { messages, loading, error } = useChat((state) => state);
  const { agent } = useOpenProject();
  const { scroller, following, follow } = useFollowEnd();
  // Whoever has just asked for something wants to see it, wherever they were reading.
  const lastAsked = messages.findLast(
    (message) => message.role === "user" || (message.role === "tool" && message.caller === "user"),
  )?.id;
  useEffect(() => {
    if (lastAsked) follow();
  }, [lastAsked, follow]);

  const send = (text: string) => void agent.send(text).catch(notifyError);

  return (
    <>
      <div className={styles.frame}>
        <div ref={scroller} className={styles.scroller}>
          <div className={styles.content}>
            {!loading && messages.length === 0 && <Welcome onSend={send} />}
            {!loading && (
              <div role="log" aria-label="Chat" className={styles.messages}>
                {messages.map((message, index) => {
                  if (message.role === "tool") return <ToolCall key={message.id} message={message} />;
                  if (message.role === "assistant") {
                    const last = index === messages.length - 1;
                    return <AssistantReply key={message.id} message={message} last={last} />;
                  }
                  return (
                    <p key={message.id} dir="auto" className={styles.request}>
                      {message.text}
                    </p>
                  );
                })}
              </div>
            )}
            {error && <Notice tone="error">{error}</Notice>}
          </div>
        </div>
        {!following && (
          <IconButton
            className={styles.jump}
            variant="secondary"
            icon={ArrowDown}
            label="Jump to the latest"
            onClick={follow}
          />
        )}
      </div>
      <Composer onSend={send} />
    </>
  );
}
