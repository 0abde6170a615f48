import { Captions, MessageSquare, Settings, TextQuote } from "lucide-react";
import { Tabs } from "radix-ui";
import { CaptionsView } from "@/components/captions/CaptionsView";
import { OutOfDateDot } from "@/components/captions/OutOfDateDot";
import { ChatView } from "@/components/chat/ChatView";
import { TranscriptView } from "@/components/transcript/TranscriptView";
import { IconButton } from "@/components/ui/Button";
import { ErrorBoundary } from "@/components/ui/ErrorBoundary";
import { Notice } from "@/components/ui/Notice";
import { ScriptSheet } from "@/components/user-script/ScriptSheet";
import { useTabStore } from "@/lib/stores/follow-project";
import { openSettings, type PanelTab, showTab, useViewStore } from "@/lib/stores/view";
import { Activity } from "./Activity";
import { AutomaticOffer } from "./AutomaticOffer";
import { NoProject } from "./NoProject";
import styles from "./Panel.module.css";
import { OpenProjectContext, useProject } from "./project-context";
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
        <OpenProjectContext key={tab.open.key} value={tab.open}>
          <Project />
        </OpenProjectContext>
      ) : (
        <NoProject tab={tab} />
      )}
      <Toast />
    </main>
  );
}

function Project() {
  const project = useProject((state) => state.project);
  const failure = useProject((state) => state.failure);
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
      {failure && active !== "chat" && <Notice tone="error">{failure.text}</Notice>}
      <AutomaticOffer />
      {TABS.map(({ id, View }) => (
        // The chat stays mounted, and so keeps its place.
        <Tabs.Content key={id} value={id} forceMount={id === "chat" || undefined} tabIndex={-1} className={styles.view}>
          <ErrorBoundary>
            <View />
          </ErrorBoundary>
        </Tabs.Content>
      ))}
      <ScriptSheet />
      <Activity besideChat={active === "chat"} />
    </Tabs.Root>
  );
}
