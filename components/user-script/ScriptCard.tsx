import { FileUp } from "lucide-react";
import type { CardProps } from "@/components/chat/card";
import { useOpenProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Row, Stack } from "@/components/ui/Layout";
import type { ScriptWanted } from "@/lib/agent/tools/captions/import-script";
import type { ImportedScript } from "@/lib/project/actions/import-script";
import { openScriptSheet } from "@/lib/stores/script-sheet";
import { UnsaidList } from "./UnsaidList";

export function ScriptCard({ data }: CardProps<ImportedScript | ScriptWanted>) {
  const open = useOpenProject();
  return "wanted" in data ? (
    <Row>
      <Button icon={FileUp} onClick={() => openScriptSheet(open, data.assetId)}>
        Choose a file or paste
      </Button>
    </Row>
  ) : (
    <Stack>
      <p>{data.summary}</p>
      <UnsaidList unsaid={data.unsaid} />
    </Stack>
  );
}
