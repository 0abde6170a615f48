import { type ReactNode, useCallback, useLayoutEffect, useRef } from "react";
import { Virtualizer } from "virtua";
import type { CardProps } from "@/components/chat/card";
import { ProposalActions } from "@/components/chat/ProposalActions";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Checkbox } from "@/components/ui/Field";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import type { Tool } from "@/lib/agent/tool";
import { type Review, tickedIn, whyOutdated } from "@/lib/project/review";
import { count, formatLength } from "@/lib/results/wording";
import { reordered } from "@/lib/stores/collection";
import { showInChat } from "@/lib/stores/run";
import { mergeRanges, totalLength } from "@/lib/transcript/ranges";
import styles from "./ReviewCard.module.css";
import { type Effect, ReviewRow } from "./ReviewRow";

export interface ReviewKind {
  tool: Tool;
  effect: Effect;
  /** The button says "<verb> 12 <noun>s". */
  verb: string;
  noun: string;
}

interface Props<Data> extends CardProps<Data>, ReviewKind {
  /** Further settings, above the buttons. */
  children?: ReactNode;
  /** Whether those are filled in. */
  complete?: boolean;
}

function describeTotal(review: Review, effect: Effect): string | undefined {
  const ticked = tickedIn(review);
  if (effect === "cut") return `Saves ${formatLength(totalLength(mergeRanges(ticked)))}`;
  if (effect === "mark") return undefined;
  return `${effect === "restore" ? "Adds" : "Lasts"} ${formatLength(totalLength(ticked))}`;
}

/** A list of changes to tick, listen to and apply. */
export function ReviewCard<Data extends Review>({
  data,
  proposal,
  tool,
  effect,
  verb,
  noun,
  children,
  complete = true,
}: Props<Data>) {
  const open = useOpenProject();
  const { items, again } = data;
  const change = useProject(({ timeline }) => timeline && whyOutdated(data, timeline));
  // One function for all renders, so that a tick draws its own row and no other.
  const latest = useRef({ data, proposal });
  useLayoutEffect(() => {
    latest.current = { data, proposal };
  });
  const tick = useCallback((index: number | "all", ticked: boolean) => {
    const { data, proposal } = latest.current;
    proposal?.revise({
      ...data,
      items: data.items.map((item, at) => (index === "all" || at === index ? { ...item, ticked } : item)),
    });
  }, []);

  const ticked = tickedIn(data).length;
  const isOpen = proposal !== undefined && !change;
  const onMove = (from: number, to: number) => proposal?.revise({ ...data, items: reordered(items, from, to) });
  const order = isOpen && effect === "keep" && items.length > 1 ? { length: items.length, onMove } : undefined;
  // The focus goes along with a row that is moved. One passage may be kept twice.
  const keyAt = (index: number) => {
    const { start } = items[index] ?? {};
    return `${start} ${items.slice(0, index).filter((item) => item.start === start).length}`;
  };
  const findAgain = () => {
    proposal?.dismiss();
    showInChat(open, tool, again ?? {});
  };

  return (
    <>
      <Row spread wrap className={styles.summary}>
        <Checkbox
          checked={ticked === items.length}
          ref={(box) => {
            if (box) box.indeterminate = ticked > 0 && ticked < items.length;
          }}
          disabled={!isOpen}
          onChange={({ target }) => tick("all", target.checked)}
        >
          {ticked.toLocaleString("en")} of {count(items.length, noun)}
        </Checkbox>
        <Hint aria-live="polite">{describeTotal(data, effect)}</Hint>
      </Row>
      {/* biome-ignore lint/a11y: a fieldset is a poor scroller, and a closed list has no control by which the keyboard could scroll it. */}
      <div role="group" aria-label={`List of ${noun}s`} tabIndex={0} className={styles.list}>
        <Virtualizer data={items}>
          {(item, index) => (
            <ReviewRow
              key={order ? keyAt(index) : index}
              order={order}
              item={item}
              index={index}
              effect={effect}
              onTick={isOpen ? tick : undefined}
            />
          )}
        </Virtualizer>
      </div>
      {isOpen && children}
      {proposal && change && (
        <Notice
          tone="warning"
          action={
            again && (
              <Button small onClick={findAgain}>
                Find again
              </Button>
            )
          }
        >
          {change}
        </Notice>
      )}
      {proposal && (
        <ProposalActions
          label={`${verb} ${count(ticked, noun)}`}
          disabled={!isOpen || ticked === 0 || !complete}
          onApply={() => proposal.apply(data)}
          onDismiss={proposal.dismiss}
        />
      )}
    </>
  );
}
