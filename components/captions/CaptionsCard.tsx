import { Paintbrush } from "lucide-react";
import type { CardProps } from "@/components/chat/card";
import { Button } from "@/components/ui/Button";
import { Hint, Row, Stack } from "@/components/ui/Layout";
import { TimeLink } from "@/components/ui/TimeLink";
import { describeHandMade, describePlaced, type PlacedCaptions } from "@/lib/project/actions/captions";
import { showTab } from "@/lib/stores/view";

export function CaptionsCard({ data }: CardProps<PlacedCaptions>) {
  const handMade = describeHandMade(data);
  return (
    <Stack>
      <p>{describePlaced(data)}</p>
      {handMade && <Hint>{handMade}</Hint>}
      <Row>
        <Button small icon={Paintbrush} onClick={() => showTab("captions")}>
          Change style
        </Button>
        {data.first && <TimeLink seconds={data.first.time} />}
      </Row>
    </Stack>
  );
}
