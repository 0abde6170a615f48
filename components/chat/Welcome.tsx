import { AudioLines, Captions, CircleHelp, FileText, Scissors } from "lucide-react";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { TOOLS } from "@/lib/agent/registry";
import { useAgentStore } from "@/lib/stores/agent";
import styles from "./Welcome.module.css";

const SUGGESTED = [
  { tool: "transcribe_video", icon: AudioLines },
  { tool: "add_captions", icon: Captions },
  { tool: "remove_fillers", icon: Scissors },
  { tool: "export_transcript", icon: FileText },
];

export function Welcome({ onSend }: { onSend(text: string): void }) {
  const hasMedia = useAgentStore((state) => state.context?.assets.some(({ type }) => type !== "image"));
  const text = hasMedia
    ? "Get a transcript, then caption and cut your video by its words."
    : "Import a video into OpenCut, then get its transcript, caption it and cut it by its words.";
  return (
    <EmptyState icon={AudioLines} title="What shall we do with your video?" text={text}>
      <div className={styles.suggestions}>
        {SUGGESTED.map(({ tool, icon }) => {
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
