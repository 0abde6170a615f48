import { Eraser, Repeat2, TimerOff, Undo2, WandSparkles } from "lucide-react";
import { IconButton } from "@/components/ui/Button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import type { Tool } from "@/lib/agent/tool";
import { removeFillers } from "@/lib/agent/tools/cuts/remove-fillers";
import { removePauses } from "@/lib/agent/tools/cuts/remove-pauses";
import { removeRetakes } from "@/lib/agent/tools/cuts/remove-retakes";
import { restoreCuts } from "@/lib/agent/tools/cuts/restore-cuts";
import { runTool } from "@/lib/stores/agent";
import { showTab } from "@/lib/stores/view";

const PAUSE_SECONDS = [0.5, 1, 2];

/** The chat shows the list, or says that there is nothing to list. */
function review(tool: Tool, args: Record<string, unknown> = {}): void {
  showTab("chat");
  void runTool(tool, args);
}

export function CleanUpMenu() {
  return (
    <Menu trigger={<IconButton icon={WandSparkles} label="Clean up" />}>
      <MenuItem icon={Eraser} onSelect={() => review(removeFillers)}>
        Remove fillers…
      </MenuItem>
      <MenuItem icon={Repeat2} onSelect={() => review(removeRetakes)}>
        Remove retakes…
      </MenuItem>
      {PAUSE_SECONDS.map((longerThan) => (
        <MenuItem key={longerThan} icon={TimerOff} onSelect={() => review(removePauses, { longerThan })}>
          Shorten pauses over {longerThan} s…
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Undo2} onSelect={() => review(restoreCuts)}>
        Restore cuts…
      </MenuItem>
    </Menu>
  );
}
