import { Button } from "@/components/ui/Button";
import { Hint, Row, Stack } from "@/components/ui/Layout";
import { Progress } from "@/components/ui/Progress";
import type { RunningTask } from "@/lib/project/tasks";
import { formatDuration } from "@/lib/results/wording";
import styles from "./LiveStatus.module.css";

/** Running work: its question, or its stage, percent, time left and latest text. `brief` leaves the text out. */
export function LiveStatus({ task: { progress, question, cancel }, brief }: { task: RunningTask; brief?: boolean }) {
  const cancelButton = (
    <Button small className={styles.cancel} onClick={cancel}>
      Cancel
    </Button>
  );

  if (question) {
    return (
      <Stack>
        <p role="status">{question.text}</p>
        {question.options.map(({ value, label, detail }, index) => (
          <Button
            key={value}
            variant={index === 0 ? "primary" : "secondary"}
            className={styles.option}
            onClick={() => question.answer(value)}
          >
            {label}
            {detail && <small>{detail}</small>}
          </Button>
        ))}
        {cancelButton}
      </Stack>
    );
  }

  const { stage = "Working", fraction, secondsLeft, detail, text } = progress ?? {};
  const figures = [
    fraction !== undefined && `${Math.floor(fraction * 100)}%`,
    secondsLeft !== undefined && `about ${formatDuration(secondsLeft)} left`,
    detail,
  ];
  return (
    <Stack>
      <Row spread>
        <p role="status" className={styles.stage}>
          {stage}
        </p>
        {cancelButton}
      </Row>
      {/* A screen reader announces each stage, but not every percent. */}
      <Stack aria-live="off">
        <Progress label={stage} fraction={fraction} />
        {figures.some(Boolean) && <Hint className={styles.figures}>{figures.filter(Boolean).join(" · ")}</Hint>}
        {text && !brief && (
          <div className={styles.heard}>
            <p dir="auto">{text}</p>
          </div>
        )}
      </Stack>
    </Stack>
  );
}
