import { Captions, MessageSquare, Settings, TextQuote } from "lucide-react";
import { Tabs } from "radix-ui";
import { CaptionsView } from "@/components/captions/CaptionsView";
import { OutOfDateDot } from "@/components/captions/OutOfDateDot";
import { ChatView } from "@/components/chat/ChatView";
import { TranscriptView } from "@/components/transcript/TranscriptView";
import { IconButton } from "@/components/ui/Button";
import { ErrorBoundary } from "@/components/ui/ErrorBoundary";
import type { ProjectContext } from "@/lib/opencut/editor";
import { projectKey, useTabStore } from "@/lib/stores/follow-project";
import { openSettings, type PanelTab, showTab, useViewStore } from "@/lib/stores/view";
import { Activity } from "./Activity";
import { NoProject } from "./NoProject";
import styles from "./Panel.module.css";
import { Toast } from "./Toast";

const TABS = [
  { id: "chat", label: "Chat", Icon: MessageSquare, View: ChatView },
  { id: "transcript", label: "Transcript", Icon: TextQuote, View: TranscriptView },
  { id: "captions", label: "Captions", Icon: Captions, View: CaptionsView },
] as const;

export function Panel() {
  const tab = useTabStore();
  return (
    <main className={styles.panel}>
      <h1 className="visually-hidden">Scribe for OpenCut</h1>
      {tab.status === "editor" ? (
        <Project key={projectKey(tab.context)} project={tab.context} />
      ) : (
        <NoProject tab={tab} />
      )}
      <Toast />
    </main>
  );
}

function Project({ project }: { project: ProjectContext }) {
  const active = useViewStore((state) => state.tab);
  return (
    <Tabs.Root className={styles.project} value={active} onValueChange={(id) => showTab(id as PanelTab)}>
      <div className={styles.header}>
        <Tabs.List className={styles.tabs} aria-label="Views">
          {TABS.map(({ id, label, Icon }) => (
            <Tabs.Trigger key={id} value={id} className={styles.tab}>
              <Icon aria-hidden />
              {label}
              {id === "captions" && <OutOfDateDot />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <span className={styles.name} title={project.projectName}>
          {project.projectName}
        </span>
        <IconButton icon={Settings} label="Settings" onClick={openSettings} />
      </div>
      {TABS.map(({ id, View }) => (
        // The chat stays mounted, and so keeps its place.
        <Tabs.Content key={id} value={id} forceMount={id === "chat" || undefined} tabIndex={-1} className={styles.view}>
          <ErrorBoundary>
            <View />
          </ErrorBoundary>
        </Tabs.Content>
      ))}
      {active !== "chat" && <Activity />}
    </Tabs.Root>
  );
}
