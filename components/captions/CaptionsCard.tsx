import { Paintbrush } from "lucide-react";
import type { CardProps } from "@/components/chat/card";
import { Button } from "@/components/ui/Button";
import { Hint, Row, Stack } from "@/components/ui/Layout";
import { TimeLink } from "@/components/ui/TimeLink";
import { describeHandMade, describePlaced, type PlacedCaptions } from "@/lib/agent/tools/captions/place";
import { showTab } from "@/lib/stores/view";
import styles from "./cards.module.css";

export function CaptionsCard({ data }: CardProps<PlacedCaptions>) {
  const handMade = describeHandMade(data);
  return (
    <Stack>
      <p>{describePlaced(data)}</p>
      {data.first && (
        <div className={styles.row}>
          <TimeLink seconds={data.first.time} />
          <span dir="auto">{data.first.content}</span>
        </div>
      )}
      {handMade && <Hint>{handMade}</Hint>}
      <Row>
        <Button small icon={Paintbrush} onClick={() => showTab("captions")}>
          Change style
        </Button>
      </Row>
    </Stack>
  );
}
