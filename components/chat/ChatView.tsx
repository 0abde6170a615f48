import { ArrowDown } from "lucide-react";
import { useEffect } from "react";
import { useShallow } from "zustand/react/shallow";
import { IconButton } from "@/components/ui/Button";
import { Notice } from "@/components/ui/Notice";
import { useAgentStore } from "@/lib/stores/agent";
import { useChatStore } from "@/lib/stores/chat";
import { notifyError } from "@/lib/stores/view";
import { AssistantReply } from "./AssistantReply";
import styles from "./ChatView.module.css";
import { Composer } from "./Composer";
import { ToolCall } from "./ToolCall";
import { useFollowEnd } from "./use-follow-end";
import { Welcome } from "./Welcome";

export function ChatView() {
  const { messages, loading, error } = useChatStore(useShallow((state) => state));
  const agent = useAgentStore((state) => state.agent);
  const { scroller, following, follow } = useFollowEnd();
  // Whoever has just asked for something wants to see it, wherever they were reading.
  const lastAsked = messages.findLast(
    (message) => message.role === "user" || (message.role === "tool" && message.caller === "user"),
  )?.id;
  useEffect(() => {
    if (lastAsked) follow();
  }, [lastAsked, follow]);
  if (!agent) return null;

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
                  if (message.role === "tool") return <ToolCall key={message.id} agent={agent} message={message} />;
                  if (message.role === "assistant") {
                    const last = index === messages.length - 1;
                    return <AssistantReply key={message.id} agent={agent} message={message} last={last} />;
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
      <Composer agent={agent} onSend={send} />
    </>
  );
}
