import { RotateCcw } from "lucide-react";
import { memo } from "react";
import { useOpenProject } from "@/components/shell/project-context";
import { IconButton } from "@/components/ui/Button";
import { CopyButton } from "@/components/ui/CopyButton";
import { Hint, Row, Stack } from "@/components/ui/Layout";
import type { AssistantMessage } from "@/lib/storage/message";
import { notifyError } from "@/lib/stores/view";
import { Help } from "./Help";
import { Markdown } from "./Markdown";
import { Problem } from "./Problem";

interface Props {
  message: AssistantMessage;
  /** Only the last reply can be tried again. */
  last: boolean;
}

export const AssistantReply = memo(function AssistantReply({ message, last }: Props) {
  const { agent } = useOpenProject();
  const { text, model, failure, note, unfinished, help } = message;
  const retry = () => agent.retry().catch(notifyError);
  return (
    <Stack gap={1} aria-busy={unfinished}>
      {text && (model ? <Markdown text={text} /> : <p dir="auto">{text}</p>)}
      {unfinished && !text && <Hint>Thinking…</Hint>}
      {help && <Help />}
      {note && !unfinished && <Hint>{note}</Hint>}
      {failure && <Problem failure={failure} onRetry={last ? retry : undefined} />}
      {model && text && !unfinished && (
        <Row gap={1}>
          <CopyButton text={text} label="Copy the reply" />
          {last && !failure && <IconButton small icon={RotateCcw} label="Try again" onClick={retry} />}
          <Hint>{model}</Hint>
        </Row>
      )}
    </Stack>
  );
});
