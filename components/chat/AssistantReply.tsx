import { RotateCcw } from "lucide-react";
import { memo } from "react";
import { IconButton } from "@/components/ui/Button";
import { CopyButton } from "@/components/ui/CopyButton";
import { Hint, Row, Stack } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import type { AssistantMessage } from "@/lib/agent/message";
import type { Orchestrator } from "@/lib/agent/orchestrator";
import { STOPPED } from "@/lib/agent/result";
import { notifyError } from "@/lib/stores/view";
import { Help } from "./Help";
import { Markdown } from "./Markdown";
import { Remedies } from "./Remedies";

interface Props {
  agent: Orchestrator;
  message: AssistantMessage;
  /** Only the last reply can be tried again. */
  last: boolean;
}

export const AssistantReply = memo(function AssistantReply({ agent, message, last }: Props) {
  const { text, model, error, note, unfinished, help } = message;
  const retry = () => agent.retry().catch(notifyError);
  return (
    <Stack gap={1} aria-busy={unfinished}>
      {text && (model ? <Markdown text={text} /> : <p dir="auto">{text}</p>)}
      {unfinished && !text && <Hint>Thinking…</Hint>}
      {help && <Help />}
      {note && !unfinished && <Hint>{note}</Hint>}
      {error && (error === STOPPED ? <Hint>{error}</Hint> : <Notice tone="error">{error}</Notice>)}
      {error && last && <Remedies error={error} onRetry={retry} />}
      {model && text && !unfinished && (
        <Row gap={1}>
          <CopyButton text={text} label="Copy the reply" />
          {last && !error && <IconButton small icon={RotateCcw} label="Try again" onClick={retry} />}
          <Hint>{model}</Hint>
        </Row>
      )}
    </Stack>
  );
});
