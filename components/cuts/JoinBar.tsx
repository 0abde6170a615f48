import { ChevronLeft, ChevronRight, Play, Undo2, X } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useEffectEvent, useId, useRef } from "react";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import type { ScriptHandle } from "@/components/transcript/ScriptText";
import { Button, IconButton } from "@/components/ui/Button";
import { Row } from "@/components/ui/Layout";
import { count } from "@/lib/results/wording";
import { hearJoin, nudge } from "@/lib/stores/join-commands";
import { restore } from "@/lib/stores/transcript-commands";
import { frameTicks } from "@/lib/timeline/cuts/frames";
import { locateRecords } from "@/lib/timeline/cuts/joins";
import { toSeconds } from "@/lib/timeline/snapshot";
import { formatClock } from "@/lib/transcript/clock";
import styles from "./JoinBar.module.css";

interface Props {
  id: string;
  text: RefObject<ScriptHandle | null>;
}

/** Moves either edge of one cut by frames. */
export function JoinBar({ id, text }: Props) {
  const open = useOpenProject();
  const timeline = useProject((state) => state.timeline);
  const record = timeline && locateRecords(timeline).find((record) => record.id === id);
  const bar = useRef<HTMLFieldSetElement>(null);
  const helpId = useId();

  function close() {
    open.view.setState({ adjusting: null });
    text.current?.focus();
  }
  const begin = useEffectEvent((id: string) => {
    bar.current?.focus();
    text.current?.revealCut(id);
  });
  useEffect(() => begin(id), [id]);
  const closeIfGone = useEffectEvent((isGone: boolean) => void (isGone && close()));
  useEffect(() => closeIfGone(!record), [record]);
  if (!timeline || !record) return null;

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey, target, currentTarget } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "ArrowLeft" || key === "ArrowRight") {
      // A key that is held down would go on cutting long after it is let go.
      if (!event.repeat) void nudge(open, { id, edge: shiftKey ? "end" : "start", by: key === "ArrowLeft" ? -1 : 1 });
    } else if (key.toLowerCase() === "p" || (key === " " && target === currentTarget)) hearJoin(open, id);
    else if (key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const frames = count(Math.round(record.duration / frameTicks(timeline)), "frame");
  return (
    <fieldset
      ref={bar}
      tabIndex={-1}
      aria-label="Adjust the cut"
      aria-describedby={helpId}
      className={styles.bar}
      onKeyDown={onKeyDown}
    >
      <Row spread gap={1}>
        <output className={styles.length}>
          Cut at {formatClock(toSeconds(record.time))}: {toSeconds(record.duration).toFixed(2)} s, {frames}
        </output>
        <IconButton small icon={Undo2} label="Restore this cut" onClick={() => restore(open, [record])} />
        <IconButton small icon={X} label="Done" onClick={close} />
      </Row>
      <Row spread gap={1}>
        <Edge id={id} edge="start" />
        <Button small variant="primary" icon={Play} title="Hear the join (P)" onClick={() => hearJoin(open, id)}>
          Hear
        </Button>
        <Edge id={id} edge="end" />
      </Row>
      <p id={helpId} hidden>
        Left and right arrows move its start by a frame, and with Shift its end. P plays the join. Escape goes back.
      </p>
    </fieldset>
  );
}

function Edge({ id, edge }: { id: string; edge: "start" | "end" }) {
  const open = useOpenProject();
  const [name, shift] = edge === "start" ? ["Start", ""] : ["End", "Shift+"];
  const button = (by: -1 | 1) => {
    const label = `${name} a frame ${by < 0 ? "earlier" : "later"}`;
    return (
      <IconButton
        small
        variant="secondary"
        icon={by < 0 ? ChevronLeft : ChevronRight}
        label={label}
        title={`${label} (${shift}${by < 0 ? "←" : "→"})`}
        onClick={() => nudge(open, { id, edge, by })}
      />
    );
  };
  return (
    <Row gap={1}>
      {button(-1)}
      <span aria-hidden>{name}</span>
      {button(1)}
    </Row>
  );
}
