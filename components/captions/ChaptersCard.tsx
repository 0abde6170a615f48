import type { CardProps } from "@/components/chat/card";
import { CopyButton } from "@/components/ui/CopyButton";
import { Hint, Row, Stack } from "@/components/ui/Layout";
import { TimeLink } from "@/components/ui/TimeLink";
import { describeDropped } from "@/lib/agent/tools/captions/write-chapters";
import { type FittedChapters, formatChapters } from "@/lib/captions/chapters";
import styles from "./cards.module.css";

export function ChaptersCard({ data }: CardProps<FittedChapters>) {
  return (
    <Stack>
      <Row spread>
        <Hint>Paste these into the video's description.</Hint>
        <CopyButton text={formatChapters(data.chapters)} label="Copy chapters" />
      </Row>
      <ol className={styles.list}>
        {data.chapters.map(({ time, title }) => (
          <li key={time} className={styles.row}>
            <TimeLink seconds={time} />
            <span dir="auto">{title}</span>
          </li>
        ))}
      </ol>
      {data.dropped.length > 0 && <Hint>{describeDropped(data)}</Hint>}
    </Stack>
  );
}
