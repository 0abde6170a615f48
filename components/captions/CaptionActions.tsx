import { Captions, RefreshCw } from "lucide-react";
import { Button } from "@/components/ui/Button";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { addCaptions } from "@/lib/agent/tools/captions/add-captions";
import { describeHandMade } from "@/lib/agent/tools/captions/place";
import { toStyleArguments } from "@/lib/agent/tools/captions/style-request";
import { translateCaptions } from "@/lib/agent/tools/captions/translate-captions";
import { count } from "@/lib/agent/wording";
import type { TrackStatus } from "@/lib/captions/status";
import { type CaptionStyle, sameStyle } from "@/lib/captions/style";
import { runTool, useAgentStore } from "@/lib/stores/agent";
import { languageName } from "@/lib/whisper/languages";

interface Props {
  /** As the controls show it. */
  style: CaptionStyle;
  tracks: TrackStatus[];
  onRevert(style: CaptionStyle): void;
}

/** The state of the scene's captions, and the one thing to do about it. */
export function CaptionActions({ style, tracks, onRevert }: Props) {
  const busy = useAgentStore(({ activeTool }) => [addCaptions.name, translateCaptions.name].includes(activeTool ?? ""));
  const spoken = tracks.find(({ language }) => !language);
  const place = (reset?: true) => runTool(addCaptions, { ...toStyleArguments(style), reset }, { quiet: true });
  const outOfDate = (text: string, update: () => void) => (
    <Notice
      key={text}
      tone="warning"
      action={
        <Button variant="primary" small icon={RefreshCw} disabled={busy} onClick={() => update()}>
          Update
        </Button>
      }
    >
      {text}
    </Notice>
  );

  function spokenAction() {
    if (!spoken) {
      return (
        <Button variant="primary" icon={Captions} disabled={busy} onClick={() => place()}>
          Add captions
        </Button>
      );
    }
    if (!sameStyle(style, spoken.style)) {
      return (
        <Row spread>
          <Button variant="primary" disabled={busy} onClick={() => place()}>
            Apply to all captions
          </Button>
          <Button variant="ghost" onClick={() => onRevert(spoken.style)}>
            Revert
          </Button>
        </Row>
      );
    }
    if (spoken.outOfDate) return outOfDate("The captions are out of date.", place);
    return <Notice tone="success">{count(spoken.count, "caption")} on the timeline, up to date.</Notice>;
  }

  const handMade = spoken && describeHandMade(spoken);
  return (
    <>
      {spokenAction()}
      {tracks.map(
        (track) =>
          track.language &&
          track.outOfDate &&
          outOfDate(`The ${languageName(track.language)} captions are out of date.`, () =>
            runTool(translateCaptions, { language: track.language ?? "" }, { quiet: true }),
          ),
      )}
      {handMade && (
        <Row spread>
          <Hint>{handMade}</Hint>
          <Button variant="ghost" small disabled={busy} onClick={() => place(true)}>
            Discard them
          </Button>
        </Row>
      )}
    </>
  );
}
