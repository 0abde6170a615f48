import { memo } from "react";
import { Button } from "@/components/ui/Button";
import { ErrorBoundary } from "@/components/ui/ErrorBoundary";
import { Badge, Card, Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { isHeld } from "@/lib/agent/call-tool";
import { awaitsClick, type ToolMessage } from "@/lib/agent/message";
import type { Orchestrator } from "@/lib/agent/orchestrator";
import { TOOLS } from "@/lib/agent/registry";
import { CANCELLED, type Choice, type Failure, type Success } from "@/lib/agent/result";
import { useAgentStore } from "@/lib/stores/agent";
import { CARDS } from "./cards";
import { LiveStatus } from "./LiveStatus";
import { ProposalActions } from "./ProposalActions";
import { Remedies } from "./Remedies";
import styles from "./ToolCall.module.css";

interface Props {
  agent: Orchestrator;
  message: ToolMessage;
}

/** The frame of every call's card: title, progress, result, and what became of a proposal. */
export const ToolCall = memo(function ToolCall({ agent, message }: Props) {
  const { id, tool, caller, result, outcome } = message;
  const live = useAgentStore((state) => state.calls.get(id));
  const title = TOOLS.find(({ name }) => name === tool)?.title ?? tool;
  const ending = outcome === "dismissed" ? undefined : outcome;
  const choices = ending?.choices ?? result?.choices ?? [];
  const retry = () => agent.rerun(id);
  // An answer to the question of a model's call is still that call, with arguments that the user has not seen.
  const choose = ({ tool, args }: Choice) =>
    caller === "model" && !result?.ok ? agent.rerun(id, { tool, args }) : agent.call(tool, args);

  return (
    <Card role="group" aria-label={title}>
      <Row spread>
        <h2 className={styles.title}>{title}</h2>
        {awaitsClick(message) && !live && <Badge>Not applied yet</Badge>}
        {outcome === "dismissed" && <Badge>Dismissed</Badge>}
      </Row>
      {result?.ok && <Body agent={agent} message={message} result={result} busy={live !== undefined} />}
      {result?.ok === false && <Problem failure={result} onRetry={retry} />}
      {ending?.ok && <Notice tone="success">{ending.text}</Notice>}
      {ending?.ok === false && !live && <Problem failure={ending} onRetry={retry} />}
      {choices.length > 0 && (
        <Row wrap>
          {choices.map((choice) => (
            <Button key={JSON.stringify(choice)} className={styles.choice} onClick={() => choose(choice)}>
              {choice.label}
            </Button>
          ))}
        </Row>
      )}
      {live && <LiveStatus call={live} />}
    </Card>
  );
});

function Body({ agent, message, result, busy }: Props & { result: Success<unknown>; busy: boolean }) {
  const { id } = message;
  const proposal =
    awaitsClick(message) && !busy
      ? {
          apply: (data: unknown) => void agent.apply(id, data),
          revise: (data: unknown) => void agent.revise(id, data),
          dismiss: () => void agent.dismiss(id),
        }
      : undefined;
  const Custom = isHeld(result) ? undefined : CARDS.find(({ tool }) => tool === message.tool)?.Card;
  if (Custom) {
    return (
      <ErrorBoundary>
        <Custom data={result.data as never} proposal={proposal} />
      </ErrorBoundary>
    );
  }
  return (
    <>
      <p dir="auto" className={styles.text}>
        {result.text}
      </p>
      {proposal && <ProposalActions onApply={() => proposal.apply(result.data)} onDismiss={proposal.dismiss} />}
    </>
  );
}

function Problem({ failure, onRetry }: { failure: Failure; onRetry(): void }) {
  if (failure.choices?.length) return <p>{failure.error}</p>;
  return (
    <>
      {failure.error === CANCELLED ? <Hint>{CANCELLED}</Hint> : <Notice tone="error">{failure.error}</Notice>}
      <Remedies error={failure.error} onRetry={onRetry} />
    </>
  );
}
