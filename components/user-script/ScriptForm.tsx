import { FileUp } from "lucide-react";
import { type DragEvent, useEffect, useRef, useState } from "react";
import { useOpenProject, useProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Field, Select, TextArea } from "@/components/ui/Field";
import { Hint, Row } from "@/components/ui/Layout";
import { importScript as tool } from "@/lib/agent/tools/captions/import-script";
import { type ImportedScript, importScript } from "@/lib/project/actions/import-script";
import { placeSubtitles } from "@/lib/project/actions/subtitles";
import { toFailed } from "@/lib/results/failure";
import { runAction } from "@/lib/stores/run";
import { useViewStore } from "@/lib/stores/view";
import { readScriptFile } from "@/lib/user-script/read-file";
import styles from "./ScriptSheet.module.css";

export function ScriptForm({ assetId, onDone }: { assetId?: string; onDone(report: ImportedScript): void }) {
  const open = useOpenProject();
  const assets = useProject(({ project }) => project.assets).filter(({ type }) => type !== "image");
  const [subject, setSubject] = useState(assetId ?? "");
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();
  const picker = useRef<HTMLInputElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  // After the menu that opened the form has given the focus back to its button.
  const focus = () => setTimeout(() => field.current?.focus(), 50);
  useEffect(() => void focus(), []);

  function change(text: string) {
    setText(text);
    setError(undefined);
  }

  function read(file?: File) {
    if (file) readScriptFile(file).then(change, (error) => setError(`${file.name}: ${toFailed(error).text}`));
  }

  function drop(event: DragEvent) {
    const [file] = event.dataTransfer.files;
    if (file) event.preventDefault();
    read(file);
  }

  async function run(action: typeof importScript) {
    const input = { text, asset: assets.find(({ id }) => id === subject) };
    const result = await runAction(open, action, input, { silent: true, name: tool.name });
    if (result.status === "done") return onDone(result.data);
    focus();
    if (result.code === "cancelled" || result.remedy !== "retry") return;
    // The cause belongs beside the text, and a passing message would cover the buttons.
    useViewStore.setState({ notice: null });
    setError(result.text);
  }

  return (
    <>
      <Field label="Script" error={error}>
        <TextArea
          ref={field}
          rows={5}
          dir="auto"
          spellCheck={false}
          placeholder="Paste SRT, WebVTT or plain text, or drop a file here"
          value={text}
          onChange={({ target }) => change(target.value)}
          onDrop={drop}
        />
      </Field>
      <Row>
        <Button icon={FileUp} className={styles.choose} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <Select aria-label="Script for" value={subject} onChange={({ target }) => setSubject(target.value)}>
          <option value="">For the timeline</option>
          {assets.map(({ id, name }) => (
            <option key={id} value={id}>
              For {name}
            </option>
          ))}
        </Select>
      </Row>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".srt,.vtt,.txt,.md,text/plain"
        onChange={({ target }) => {
          read(target.files?.[0]);
          target.value = "";
        }}
      />
      <Hint>Its spelling, punctuation and speakers go onto the words that were said. The video does not change.</Hint>
      <Row wrap>
        <Button variant="primary" disabled={!text.trim()} onClick={() => run(importScript)}>
          Put on the transcript
        </Button>
        {text.includes("->") && <Button onClick={() => run(placeSubtitles)}>Add as captions, as timed</Button>}
      </Row>
    </>
  );
}
