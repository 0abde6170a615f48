import { Input, Select } from "@/components/ui/Field";
import { Hint } from "@/components/ui/Layout";
import {
  MAX_NAME_LENGTH,
  type SoundTrack,
  setTrack,
  soundTracks,
  trackLabel,
} from "@/lib/agent/tools/transcript/set-track";
import { runTool } from "@/lib/stores/agent";
import { useTranscript } from "@/lib/stores/transcript";
import { TRACK_ROLES, type TrackRole } from "@/lib/timeline/choices";
import { speakerColour } from "./speaker-colour";
import styles from "./TrackList.module.css";
import view from "./TranscriptView.module.css";

const ROLE_NAMES: Record<TrackRole, string> = { speech: "Speech", music: "Music", ignore: "Ignore" };

export function TrackList() {
  const transcript = useTranscript((state) => state.transcript);
  const tracks = transcript ? soundTracks(transcript) : [];
  const speakers = transcript?.speakers ?? [];
  return (
    <section aria-label="Speakers and tracks" className={`${view.strip} ${styles.list}`}>
      {tracks.map((sound) => (
        <TrackRow key={sound.track.id} sound={sound} colour={speakerColour(speakers, sound.speaker)} />
      ))}
      <Hint>
        {tracks.length > 0
          ? "Only speech is transcribed. A cut shortens music at its end, and takes the same stretch from all else."
          : "No track on the timeline makes a sound."}
      </Hint>
    </section>
  );
}

function TrackRow({ sound, colour }: { sound: SoundTrack; colour?: string }) {
  const { track, role, speaker } = sound;
  const isGuess = useTranscript((state) => !state.edits.tracks[track.id]?.role);
  const label = trackLabel(sound);
  const change = (choice: { role?: TrackRole; speaker?: string }) =>
    runTool(setTrack, { track: track.id, ...choice }, { quiet: true });
  return (
    <div className={styles.track}>
      <p className={styles.label} title={label}>
        <span className={styles.dot} style={{ background: colour }} />
        <bdi>{label}</bdi>
      </p>
      <Select
        aria-label={`Role of ${label}`}
        value={role}
        onChange={({ target }) => change({ role: target.value as TrackRole })}
      >
        {TRACK_ROLES.map((option) => (
          <option key={option} value={option}>
            {ROLE_NAMES[option]}
            {isGuess && option === role ? " (guess)" : ""}
          </option>
        ))}
      </Select>
      {role === "speech" && (
        <Input
          key={speaker}
          dir="auto"
          aria-label={`Speaker of ${label}`}
          maxLength={MAX_NAME_LENGTH}
          defaultValue={speaker}
          onFocus={({ target }) => target.select()}
          onBlur={({ target }) => target.value !== speaker && change({ speaker: target.value })}
          onKeyDown={({ key, currentTarget, nativeEvent }) => {
            if (key === "Escape") currentTarget.value = speaker;
            if (key === "Enter" && !nativeEvent.isComposing) currentTarget.blur();
          }}
        />
      )}
    </div>
  );
}
