import { Ellipsis, Merge, Play, Scissors } from "lucide-react";
import { useEffect, useMemo, useRef } from "react";
import { useIsRunning, useOpenProject, useProject, useTranscriptView } from "@/components/shell/project-context";
import { speakerColour } from "@/components/transcript/speaker-colour";
import { Button, IconButton } from "@/components/ui/Button";
import { Select } from "@/components/ui/Field";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { cutSpeaker } from "@/lib/agent/tools/speakers/cut-speaker";
import { findSpeakers } from "@/lib/agent/tools/speakers/find-speakers";
import { renameSpeaker } from "@/lib/project/actions/speakers";
import { speechIn } from "@/lib/project/hear-speakers";
import { count, formatDuration } from "@/lib/results/wording";
import { MAX_SPEAKERS } from "@/lib/storage/record-kinds";
import { runAction, showInChat } from "@/lib/stores/run";
import { playSpeaker, searchForSpeakers } from "@/lib/stores/speaker-commands";
import { speakersOf } from "@/lib/timeline/script-speakers";
import { focusText } from "./focus-text";
import { NameField } from "./NameField";
import styles from "./SpeakerList.module.css";

/** The people in the transcript that is shown. */
export function SpeakerList() {
  const script = useTranscriptView((state) => state.script);
  const speakers = useMemo(() => (script ? speakersOf(script) : []), [script]);
  const seconds = useMemo(() => {
    const totals = new Map<string | undefined, number>();
    for (const { speaker, start, end } of script?.rows ?? [])
      totals.set(speaker, (totals.get(speaker) ?? 0) + end - start);
    return totals;
  }, [script]);
  if (speakers.length === 0) return null;
  return (
    <>
      <ul aria-label="Speakers" className={styles.speakers}>
        {speakers.map((speaker, index) => (
          // A row outlives its name, so that the focus stays on its buttons.
          <SpeakerRow key={index} speaker={speaker} speakers={speakers} seconds={seconds.get(speaker) ?? 0} />
        ))}
      </ul>
      <FindForm />
    </>
  );
}

function SpeakerRow({ speaker, speakers, seconds }: { speaker: string; speakers: string[]; seconds: number }) {
  const open = useOpenProject();
  const field = useRef<HTMLInputElement>(null);
  const isWanted = useTranscriptView((state) => state.renaming === speaker);
  const isOnTimeline = useProject(({ transcript }) => transcript?.speakers.includes(speaker) ?? false);
  useEffect(() => {
    if (!isWanted) return;
    field.current?.focus();
    open.view.setState({ renaming: null });
  }, [isWanted, open]);
  const rename = (name: string) =>
    runAction(open, renameSpeaker, { speaker, name }, { silent: !speakers.includes(name.trim()) });

  return (
    <li>
      <span className={styles.dot} style={{ background: speakerColour(speakers, speaker) }} />
      <NameField ref={field} aria-label={`Name of ${speaker}`} name={speaker} onRename={rename} />
      <span className={styles.length}>{seconds > 0 ? formatDuration(seconds) : "cut"}</span>
      <IconButton
        icon={Play}
        label={`Play a sample of ${speaker}`}
        disabled={!isOnTimeline}
        onClick={() => playSpeaker(open, speaker)}
      />
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${speaker}`} />}>
        {speakers
          .filter((other) => other !== speaker)
          .map((other) => (
            <MenuItem key={other} icon={Merge} onSelect={() => rename(other).then(focusText)}>
              <span>
                Merge into <bdi>{other}</bdi>
              </span>
            </MenuItem>
          ))}
        <MenuItem icon={Scissors} disabled={!isOnTimeline} onSelect={() => showInChat(open, cutSpeaker, { speaker })}>
          Cut everything they say…
        </MenuItem>
      </Menu>
    </li>
  );
}

function FindForm() {
  const open = useOpenProject();
  const isBusy = useIsRunning(findSpeakers.name);
  const assetId = useTranscriptView(({ shown }) => shown.assetId);
  const given = useProject(({ words, transcript }) => {
    const ids = assetId ? [assetId] : transcript ? speechIn(transcript) : [];
    const stored = words?.edits.speakerCounts.get(ids[0] ?? "");
    return stored?.assetIds.length === ids.length ? stored.count : 0;
  });
  return (
    <form
      className={styles.find}
      onSubmit={(event) => {
        event.preventDefault();
        void searchForSpeakers(open, { count: Number(new FormData(event.currentTarget).get("count")) || undefined });
      }}
    >
      <Select key={given} name="count" aria-label="How many speakers" defaultValue={given}>
        <option value={0}>Any number of people</option>
        {Array.from({ length: MAX_SPEAKERS }, (_, index) => index + 1).map((amount) => (
          <option key={amount} value={amount}>
            {count(amount, "person", "people")}
          </option>
        ))}
      </Select>
      <Button type="submit" disabled={isBusy}>
        Find speakers
      </Button>
    </form>
  );
}
