import { Combine, Eraser, Repeat2, TimerOff, Undo2, WandSparkles } from "lucide-react";
import { useOpenProject } from "@/components/shell/project-context";
import { IconButton } from "@/components/ui/Button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import { removeFillers } from "@/lib/agent/tools/cuts/remove-fillers";
import { removePauses } from "@/lib/agent/tools/cuts/remove-pauses";
import { removeRetakes } from "@/lib/agent/tools/cuts/remove-retakes";
import { restoreCuts } from "@/lib/agent/tools/cuts/restore-cuts";
import { mixDown } from "@/lib/project/actions/scene";
import { runAction, showInChat } from "@/lib/stores/run";

const PAUSE_SECONDS = [0.5, 1, 2];

export function CleanUpMenu() {
  const open = useOpenProject();
  return (
    <Menu trigger={<IconButton icon={WandSparkles} label="Clean up" />}>
      <MenuItem icon={Eraser} onSelect={() => showInChat(open, removeFillers, {})}>
        Remove fillers…
      </MenuItem>
      <MenuItem icon={Repeat2} onSelect={() => showInChat(open, removeRetakes, {})}>
        Remove retakes…
      </MenuItem>
      {PAUSE_SECONDS.map((longerThan) => (
        <MenuItem key={longerThan} icon={TimerOff} onSelect={() => showInChat(open, removePauses, { longerThan })}>
          Shorten pauses over {longerThan} s…
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Undo2} onSelect={() => showInChat(open, restoreCuts, {})}>
        Restore cuts…
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Combine} onSelect={() => runAction(open, mixDown, {})}>
        Mix down for export without Scribe
      </MenuItem>
    </Menu>
  );
}
