import { Braces, Captions, Copy, Download, FileText } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "@/components/ui/Button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import { exportTranscript } from "@/lib/agent/tools/captions/export-transcript";
import { runQuietly } from "./run-quietly";

const FILES = [
  { format: "srt", label: "Subtitles (.srt)", icon: Captions },
  { format: "vtt", label: "Web subtitles (.vtt)", icon: Captions },
  { format: "txt", label: "Plain text (.txt)", icon: FileText },
  { format: "json", label: "Words with times (.json)", icon: Braces },
] as const;

/** Exports an asset's transcript, or else the timeline's. */
export function ExportMenu({ assetId, trigger }: { assetId?: string; trigger?: ReactElement }) {
  return (
    <Menu trigger={trigger ?? <IconButton icon={Download} label="Export" />}>
      {FILES.map(({ format, label, icon }) => (
        <MenuItem key={format} icon={icon} onSelect={() => runQuietly(exportTranscript, { format, assetId })}>
          {label}
        </MenuItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={Copy} onSelect={() => runQuietly(exportTranscript, { copy: true, assetId })}>
        Copy text
      </MenuItem>
    </Menu>
  );
}
