import { Braces, Captions, Copy, Download, FileText } from "lucide-react";
import type { ReactElement } from "react";
import { useOpenProject } from "@/components/shell/project-context";
import { IconButton } from "@/components/ui/Button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import { exportTranscript } from "@/lib/project/actions/export";
import type { Scope } from "@/lib/project/transcripts";
import { runAction } from "@/lib/stores/run";

const FILES = [
  { format: "srt", label: "Subtitles (.srt)", icon: Captions },
  { format: "vtt", label: "Web subtitles (.vtt)", icon: Captions },
  { format: "txt", label: "Plain text (.txt)", icon: FileText },
  { format: "json", label: "Words with times (.json)", icon: Braces },
] as const;

/** Exports an asset's transcript, or else the timeline's. */
export function ExportMenu({ scope, trigger }: { scope?: Scope; trigger?: ReactElement }) {
  const open = useOpenProject();
  return (
    <Menu trigger={trigger ?? <IconButton icon={Download} label="Export" />}>
      {FILES.map(({ format, label, icon }) => (
        <MenuItem key={format} icon={icon} onSelect={() => runAction(open, exportTranscript, { ...scope, format })}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Copy} onSelect={() => runAction(open, exportTranscript, { ...scope, format: "txt", copy: true })}>
        Copy text
      </MenuItem>
    </Menu>
  );
}
