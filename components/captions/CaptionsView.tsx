import { Captions } from "lucide-react";
import { useState } from "react";
import { useCaptionTracks, useProject } from "@/components/shell/project-context";
import { EmptyState } from "@/components/ui/EmptyState";
import type { CaptionStyle } from "@/lib/captions/style";
import { captionSettings } from "@/lib/storage/caption-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { notifyError } from "@/lib/stores/view";
import { CaptionActions } from "./CaptionActions";
import styles from "./CaptionsView.module.css";
import { MoreActions } from "./MoreActions";
import { PresetPicker } from "./PresetPicker";
import { Preview } from "./Preview";
import { StyleControls } from "./StyleControls";

export function CaptionsView() {
  const transcript = useProject((state) => state.transcript);
  const hasTimeline = useProject(({ timeline }) => timeline !== null);
  const tracks = useCaptionTracks();
  const remembered = useSettings(captionSettings)?.style;
  const applied = tracks.find(({ language }) => !language)?.style;
  // A draft is of one style on the timeline, and ends when a tool, an undo or another scene changes that.
  const basis = JSON.stringify(applied);
  const [draft, setDraft] = useState<{ basis: string; style: CaptionStyle }>();
  if (draft && draft.basis !== basis) setDraft(undefined);
  const style = draft?.style ?? applied ?? remembered;

  if (!hasTimeline) {
    return <EmptyState icon={Captions} title="No timeline yet" text="Captions need a timeline that Scribe can read." />;
  }
  if (!transcript || !style) return null;

  function choose(style: CaptionStyle) {
    setDraft({ basis, style });
    captionSettings.update({ style }).catch(notifyError);
  }

  return (
    <>
      <div className={styles.body}>
        <Preview style={style} canvas={transcript.timeline.canvas} words={transcript.words} />
        <PresetPicker style={style} onChange={choose} />
        <StyleControls style={style} onChange={choose} />
        <hr />
        <MoreActions />
      </div>
      <div className={styles.footer}>
        <CaptionActions style={style} tracks={tracks} onRevert={choose} />
      </div>
    </>
  );
}
