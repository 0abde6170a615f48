import { Clapperboard, FolderOpen, Settings, ShieldCheck, TriangleAlert } from "lucide-react";
import { Button } from "@/components/ui/Button";
import { EmptyState } from "@/components/ui/EmptyState";
import { Row } from "@/components/ui/Layout";
import { Progress } from "@/components/ui/Progress";
import type { TabState } from "@/lib/opencut/active-tab";
import { notify, notifyError, openSettings } from "@/lib/stores/view";

/** Says why the active tab gives Scribe nothing to work on, and what to do. */
export function NoProject({ tab }: { tab: Exclude<TabState, { status: "editor" }> }) {
  switch (tab.status) {
    case "loading":
      return <Progress label="Waiting for the page" />;
    case "no-project":
      return (
        <EmptyState
          icon={FolderOpen}
          title="Open a project"
          text="Scribe starts as soon as a project is open in this tab."
        />
      );
    case "unsupported":
      return <EmptyState icon={TriangleAlert} title="This editor is not supported" text={tab.reason} />;
    case "needs-permission": {
      const explain = (allowed: boolean) => allowed || notify("Scribe cannot see this site until you allow it.");
      return (
        <EmptyState
          icon={ShieldCheck}
          title="Use Scribe on this site?"
          text={`If ${new URL(tab.origin).host} is your OpenCut, allow Scribe to read and edit its projects. You do this once.`}
        >
          <Button variant="primary" onClick={() => tab.allow().then(explain, notifyError)}>
            Allow this site
          </Button>
        </EmptyState>
      );
    }
    case "not-editor":
      return (
        <EmptyState
          icon={Clapperboard}
          title="This tab is not an OpenCut editor"
          text="Open a project in OpenCut to transcribe it. If you host OpenCut yourself, open a project there and click Scribe's toolbar icon."
        >
          <Row>
            <Button
              variant="primary"
              onClick={() => window.open("https://opencut.app/projects", "_blank", "noreferrer")}
            >
              Open OpenCut
            </Button>
            <Button icon={Settings} onClick={openSettings}>
              Settings
            </Button>
          </Row>
        </EmptyState>
      );
  }
}
