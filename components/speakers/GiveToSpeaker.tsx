import { Plus, UserRound } from "lucide-react";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import { namesIn } from "@/lib/project/actions/speakers";
import { giveSelection } from "@/lib/stores/speaker-commands";
import { focusText } from "./focus-text";

/** For the selection's bar. */
export function GiveToSpeaker() {
  return (
    <Menu
      trigger={
        <Button small variant="ghost" icon={UserRound}>
          Give to…
        </Button>
      }
    >
      <Items />
    </Menu>
  );
}

function Items() {
  const open = useOpenProject();
  const transcript = useProject((state) => state.transcript);
  return (
    <>
      {(transcript ? namesIn(transcript) : []).map((name) => (
        <MenuItem key={name} icon={UserRound} onSelect={() => giveSelection(open, name).then(focusText)}>
          <bdi>{name}</bdi>
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Plus} onSelect={() => giveSelection(open)}>
        New speaker
      </MenuItem>
    </>
  );
}
