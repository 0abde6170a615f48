import { Combine, Eraser, Repeat2, TimerOff, Undo2, WandSparkles } from "lucide-react";
import { IconButton } from "@/components/ui/Button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import type { Tool } from "@/lib/agent/tool";
import { removeFillers } from "@/lib/agent/tools/cuts/remove-fillers";
import { removePauses } from "@/lib/agent/tools/cuts/remove-pauses";
import { removeRetakes } from "@/lib/agent/tools/cuts/remove-retakes";
import { restoreCuts } from "@/lib/agent/tools/cuts/restore-cuts";
import { mixDown } from "@/lib/agent/tools/editor/mix-down";
import { runTool } from "@/lib/stores/agent";
import { showTab } from "@/lib/stores/view";

const PAUSE_SECONDS = [0.5, 1, 2];

/** The chat shows the list, or says why there is none. */
function runInChat(tool: Tool, args: Record<string, unknown> = {}): void {
  showTab("chat");
  void runTool(tool, args);
}

export function CleanUpMenu() {
  return (
    <Menu trigger={<IconButton icon={WandSparkles} label="Clean up" />}>
      <MenuItem icon={Eraser} onSelect={() => runInChat(removeFillers)}>
        Remove fillers…
      </MenuItem>
      <MenuItem icon={Repeat2} onSelect={() => runInChat(removeRetakes)}>
        Remove retakes…
      </MenuItem>
      {PAUSE_SECONDS.map((longerThan) => (
        <MenuItem key={longerThan} icon={TimerOff} onSelect={() => runInChat(removePauses, { longerThan })}>
          Shorten pauses over {longerThan} s…
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Undo2} onSelect={() => runInChat(restoreCuts)}>
        Restore cuts…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Combine} onSelect={() => runInChat(mixDown)}>
        Mix down for export without Scribe
      </MenuItem>
    </Menu>
  );
}
