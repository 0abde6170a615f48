import { LANGUAGE_OPTIONS, MODEL_OPTIONS } from "@/components/settings/catalogue-options";
import { useOpenProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Field, Select } from "@/components/ui/Field";
import type { ModelChoice } from "@/lib/models/catalogue";
import { retranscribeSelection } from "@/lib/stores/transcript-commands";
import styles from "./SelectionBar.module.css";

export function RetranscribeForm({ onClose }: { onClose(): void }) {
  const open = useOpenProject();
  function submit(form: FormData) {
    const read = (name: string) => String(form.get(name)) || undefined;
    retranscribeSelection(open, { model: read("model") as ModelChoice | undefined, language: read("language") });
    onClose();
  }
  return (
    <form
      aria-label="Transcribe again"
      className={styles.form}
      action={submit}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <Field label="Model">
        <Select name="model" autoFocus>
          <option value="">As the transcript</option>
          {MODEL_OPTIONS}
        </Select>
      </Field>
      <Field label="Language">
        <Select name="language">
          <option value="">As the transcript</option>
          <option value="auto">Detect</option>
          {LANGUAGE_OPTIONS}
        </Select>
      </Field>
      <Button type="submit" variant="primary">
        Transcribe
      </Button>
      <Button onClick={onClose}>Cancel</Button>
    </form>
  );
}
