import { Captions, RefreshCw } from "lucide-react";
import { useIsRunning, useOpenProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Hint, Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import type { TrackStatus } from "@/lib/captions/status";
import { type CaptionStyle, sameStyle } from "@/lib/captions/style";
import { describeHandMade, placeCaptions } from "@/lib/project/actions/captions";
import { translateCaptions } from "@/lib/project/actions/translate";
import { count } from "@/lib/results/wording";
import { languageName } from "@/lib/speech/languages";
import { runAction } from "@/lib/stores/run";

/** Named as the tool is, so that the buttons also wait for a request in the chat. */
const AT_WORK = { name: "add_captions", silent: true };

interface Props {
  /** As the controls show it. */
  style: CaptionStyle;
  tracks: TrackStatus[];
  onRevert(style: CaptionStyle): void;
}

/** The state of the scene's captions, and the one thing to do about it. */
export function CaptionActions({ style, tracks, onRevert }: Props) {
  const open = useOpenProject();
  const busy = useIsRunning(AT_WORK.name, "translate_captions");
  const spoken = tracks.find(({ language }) => !language);
  const place = (reset?: true) => runAction(open, placeCaptions, { changes: style, reset }, AT_WORK);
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
      {tracks.map(({ language, fromSpeech = false, outOfDate: isOutOfDate }) => {
        if (!language || !isOutOfDate) return null;
        const name = languageName(language);
        return outOfDate(`The ${name} captions are out of date.`, () =>
          runAction(open, translateCaptions, { language, name, fromSpeech }, AT_WORK),
        );
      })}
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
