import type { TaskProgress } from "@/lib/project/tasks";
import { formatDuration } from "@/lib/results/wording";

const LOG_INTERVAL_MS = 5000;

/** Progress on stderr: one line that is rewritten in a terminal, and a line now and then in a log. */
export class ProgressLine {
  private logged = { stage: "", time: 0 };

  show({ stage, fraction, secondsLeft, detail }: TaskProgress): void {
    const percent = fraction !== undefined && `${Math.floor(fraction * 100)}%`;
    const left = secondsLeft !== undefined && `about ${formatDuration(secondsLeft)} left`;
    const line = [stage, percent, detail, left].filter(Boolean).join(" · ");
    if (process.stderr.isTTY) {
      this.clear();
      process.stderr.write(line.slice(0, process.stderr.columns - 1));
    } else if (stage !== this.logged.stage || Date.now() - this.logged.time > LOG_INTERVAL_MS) {
      this.logged = { stage, time: Date.now() };
      console.error(line);
    }
  }

  clear(): void {
    if (!process.stderr.isTTY) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
  }
}
