import { FileUp } from "lucide-react";
import { useOpenProject } from "@/components/shell/project-context";
import { MenuItem } from "@/components/ui/Menu";
import { openScriptSheet } from "@/lib/stores/script-sheet";

/** Opens the form for what the Transcript tab shows. */
export function ImportScriptItem() {
  const open = useOpenProject();
  return (
    <MenuItem icon={FileUp} onSelect={() => openScriptSheet(open, open.view.getState().shown.assetId)}>
      Import a script or subtitles
    </MenuItem>
  );
}
