import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Input, Select } from "@/components/ui/Field";
import { Hint } from "@/components/ui/Layout";
import { MAX_NAME_LENGTH, type RecordingChange, setRecordings } from "@/lib/project/actions/recordings";
import { speakerNames } from "@/lib/storage/edits";
import { runAction } from "@/lib/stores/run";
import type { Recording } from "@/lib/timeline/projection";
import { RECORDING_KINDS, type RecordingKind } from "@/lib/transcript/recording-kind";
import styles from "./RecordingList.module.css";
import { speakerColour } from "./speaker-colour";
import view from "./TranscriptView.module.css";

const KIND_NAMES: Record<RecordingKind, string> = { speech: "Speech", music: "Music", effect: "Ignore" };

export function RecordingList() {
  const { recordings = [], speakers = [] } = useProject((state) => state.transcript) ?? {};
  return (
    <section aria-label="Speakers and recordings" className={`${view.strip} ${styles.list}`}>
      {recordings.map((recording) => (
        <RecordingRow
          key={recording.assetId}
          recording={recording}
          colour={speakerColour(speakers, recording.speaker)}
        />
      ))}
      <Hint>
        {recordings.length > 0
          ? "Only speech is transcribed. A cut shortens music at its end, and takes the same stretch from all else."
          : "Nothing on the timeline makes a sound."}
      </Hint>
    </section>
  );
}

function RecordingRow({ recording, colour }: { recording: Recording; colour?: string }) {
  const open = useOpenProject();
  const { assetId, name, kind, guessedKind, speaker } = recording;
  const isGuess = useProject(({ words }) => kind === guessedKind && !words?.edits.recordings.has(assetId));
  const change = (choice: Partial<RecordingChange>) =>
    runAction(open, setRecordings, { assetIds: [assetId], ...choice }, { silent: true });

  /** A first name is for all that "Speaker 1" says. Changing a name later moves only this recording. */
  function rename(newName: string) {
    const { words, transcript } = open.session.state.getState();
    if (!words || !transcript) return;
    const named = speakerNames(words.edits);
    const alike = transcript.recordings.filter((other) => other.speaker === speaker && !named.has(other.assetId));
    void change({ speaker: newName, ...(!named.has(assetId) && { assetIds: alike.map((other) => other.assetId) }) });
  }

  return (
    <div className={styles.track}>
      <p className={styles.label} title={name}>
        <span className={styles.dot} style={{ background: colour }} />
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
      {kind === "speech" && (
        <Input
          key={speaker}
          dir="auto"
          aria-label={`Speaker of ${name}`}
          maxLength={MAX_NAME_LENGTH}
          defaultValue={speaker}
          onFocus={({ target }) => target.select()}
          onBlur={({ target }) => target.value !== speaker && rename(target.value)}
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (key === "Escape") currentTarget.value = speaker;
            if (key === "Enter" && !nativeEvent.isComposing) currentTarget.blur();
          }}
        />
      )}
    </div>
  );
}
