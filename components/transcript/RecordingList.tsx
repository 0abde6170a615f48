import { useOpenProject, useProject } from "@/components/shell/project-context";
import { NameField } from "@/components/speakers/NameField";
import { SpeakerList } from "@/components/speakers/SpeakerList";
import { Select } from "@/components/ui/Field";
import { Hint } from "@/components/ui/Layout";
import { type RecordingChange, setRecordings } from "@/lib/project/actions/recordings";
import { count } from "@/lib/results/wording";
import { runAction } from "@/lib/stores/run";
import type { Recording } from "@/lib/timeline/projection";
import { RECORDING_KINDS, type RecordingKind } from "@/lib/transcript/recording-kind";
import styles from "./RecordingList.module.css";
import view from "./TranscriptView.module.css";

const KIND_NAMES: Record<RecordingKind, string> = { speech: "Speech", music: "Music", effect: "Ignore" };

export function RecordingList() {
  const recordings = useProject((state) => state.transcript?.recordings) ?? [];
  return (
    <section aria-label="Speakers and recordings" className={`${view.strip} ${styles.list}`}>
      <SpeakerList />
      {recordings.map((recording) => (
        <RecordingRow key={recording.assetId} recording={recording} />
      ))}
      <Hint>
        {recordings.length > 0
          ? "Only speech is transcribed. A cut shortens music at its end, and takes the same stretch from all else."
          : "Nothing on the timeline makes a sound."}
      </Hint>
    </section>
  );
}

function RecordingRow({ recording }: { recording: Recording }) {
  const open = useOpenProject();
  const { assetId, name, kind, guessedKind, speakers } = recording;
  const [speaker] = speakers;
  const isGuess = useProject(({ words }) => kind === guessedKind && !words?.edits.recordings.has(assetId));
  const change = (choice: Partial<RecordingChange>) =>
    runAction(open, setRecordings, { assetIds: [assetId], ...choice }, { silent: true });

  return (
    <div className={styles.track}>
      <p className={styles.label} title={name}>
        <bdi>{name}</bdi>
      </p>
      <Select
        aria-label={`Role of ${name}`}
        value={kind}
        onChange={({ target }) => change({ kind: target.value as RecordingKind })}
      >
        {RECORDING_KINDS.map((option) => (
          <option key={option} value={option}>
            {KIND_NAMES[option]}
            {isGuess && option === kind ? " (guess)" : ""}
          </option>
        ))}
      </Select>
      {speaker !== undefined && speakers.length === 1 && (
        <NameField
          aria-label={`Speaker of ${name}`}
          title="Who speaks in all of this recording"
          name={speaker}
          onRename={(speaker) => change({ speaker })}
        />
      )}
      {speakers.length > 1 && <p className={styles.speakers}>{count(speakers.length, "speaker")}</p>}
    </div>
  );
}
