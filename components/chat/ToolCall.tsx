import { memo } from "react";
import { useOpenProject, useProject, useTasks } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { ErrorBoundary } from "@/components/ui/ErrorBoundary";
import { Badge, Card, Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { TOOLS } from "@/lib/agent/registry";
import { type Choice, choicesOf, type Done, type Proposal } from "@/lib/results/result";
import { awaitsClick, isUnfinished, type ToolMessage } from "@/lib/storage/message";
import { CARDS } from "./cards";
import { LiveStatus } from "./LiveStatus";
import { Problem } from "./Problem";
import { ProposalActions } from "./ProposalActions";
import styles from "./ToolCall.module.css";

/** The frame of every call's card: title, progress, result, and what became of a proposal. */
export const ToolCall = memo(function ToolCall({ message }: { message: ToolMessage }) {
  const { calls } = useOpenProject().agent;
  const { id, caller, result, outcome } = message;
  const running = useTasks((tasks) => tasks.get(id));
  const tool = TOOLS.find(({ name }) => name === message.tool);
  const title = tool?.title ?? message.tool;
  const ending = typeof outcome === "object" ? outcome : undefined;
  const last = ending ?? result;
  const choices = last ? choicesOf(last) : [];
  // An answer to the question of a model's call is still that call, with arguments that the user has not seen.
  const choose = ({ tool, args }: Choice) =>
    caller === "model" && result?.status === "failed" ? calls.rerun(id, { tool, args }) : calls.call(tool, args);
  // The id is in the project for as long as the change is.
  const isUndone = useProject(
    ({ timeline }) =>
      ending?.status === "done" &&
      message.changeId !== undefined &&
      timeline?.applied.includes(message.changeId) === false,
  );
  const isBeingMade = outcome === "applying" && !tool?.reviewed;

  return (
    <Card role="group" aria-label={title}>
      <Row spread>
        <h2 className={styles.title}>{title}</h2>
        {awaitsClick(message) && !running && <Badge>Not applied yet</Badge>}
        {isUndone && <Badge>Undone</Badge>}
        {outcome === "dismissed" && <Badge>Dismissed</Badge>}
      </Row>
      {result && result.status !== "failed" && !isBeingMade && (
        <Body message={message} result={result} isReviewed={tool?.reviewed ?? false} />
      )}
      {ending?.status === "done" && <Notice tone={isUndone ? "info" : "success"}>{ending.text}</Notice>}
      {last?.status === "failed" && !running && <Problem failure={last} onRetry={() => calls.rerun(id)} />}
      {choices.length > 0 && (
        <Row wrap>
          {choices.map((choice) => (
            <Button key={JSON.stringify(choice)} className={styles.choice} onClick={() => choose(choice)}>
              {choice.label}
            </Button>
          ))}
        </Row>
      )}
      {running ? <LiveStatus task={running} /> : isUnfinished(message) && <Elsewhere />}
    </Card>
  );
});

/** It fades in late, since a call is also without a task for the moment before it starts. */
const Elsewhere = () => <Hint className={styles.elsewhere}>Running in another tab or window.</Hint>;

function Body({ message, result, isReviewed }: { message: ToolMessage; result: Done | Proposal; isReviewed: boolean }) {
  const { calls } = useOpenProject().agent;
  const { id } = message;
  const proposal = awaitsClick(message)
    ? {
        apply: (data: unknown) => void calls.approve(id, data),
        revise: (data: unknown) => void calls.revise(id, data),
        dismiss: () => void calls.dismiss(id),
      }
    : undefined;
  // A tool's card draws its list if it makes one, and otherwise what it has done.
  const hasCard = result.data != null && isReviewed === (result.status === "proposal");
  const Custom = hasCard ? CARDS.find(({ tool }) => tool === message.tool)?.Card : undefined;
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
