import { AudioLines, Captions, CircleHelp, FileText, List, Scissors } from "lucide-react";
import { useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { languageModelSettings } from "@/lib/agent/providers/settings";
import { TOOLS } from "@/lib/agent/registry";
import { useSettings } from "@/lib/stores/use-settings";
import styles from "./Welcome.module.css";

const SUGGESTED = [
  { tool: "transcribe_video", icon: AudioLines },
  { tool: "add_captions", icon: Captions },
  { tool: "remove_fillers", icon: Scissors },
  { tool: "export_transcript", icon: FileText },
  { tool: "summarize_transcript", icon: List, needsModel: true },
];

export function Welcome({ onSend }: { onSend(text: string): void }) {
  const hasMedia = useProject(({ project }) => project.assets.some(({ type }) => type !== "image"));
  const hasModel = useSettings(languageModelSettings)?.enabled;
  const text = hasMedia
    ? "Get a transcript, then caption and cut your video by its words."
    : "Import a video into OpenCut, then get its transcript, caption it and cut it by its words.";
  return (
    <EmptyState icon={AudioLines} title="What shall we do with your video?" text={text}>
      <div className={styles.suggestions}>
        {SUGGESTED.filter(({ needsModel }) => hasModel || !needsModel).map(({ tool, icon }) => {
          const example = TOOLS.find(({ name }) => name === tool)?.example;
          return (
            example && (
              <Button key={tool} icon={icon} onClick={() => onSend(example)}>
                {example}
              </Button>
            )
          );
        })}
        <Button icon={CircleHelp} onClick={() => onSend("/help")}>
          Show all commands
        </Button>
      </div>
    </EmptyState>
  );
}
