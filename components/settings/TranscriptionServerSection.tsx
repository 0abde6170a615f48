import { useState } from "react";
import { Button } from "@/components/ui/Button";
import { Field, Input, Select } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { SERVER_KEY_PURPOSE, ServerRecognizer } from "@/lib/jobs/server/recognizer";
import { type ServerSettings, serverSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { Columns, Section } from "./Section";
import { type Outcome, useAttempt } from "./use-attempt";
import { useCredentials } from "./use-credentials";

const PRESETS = [
  { label: "whisper.cpp", address: "http://localhost:8080/v1", model: "whisper-1" },
  { label: "vLLM", address: "http://localhost:8000/v1", model: "openai/whisper-large-v3-turbo" },
  { label: "Groq", address: "https://api.groq.com/openai/v1", model: "whisper-large-v3-turbo" },
  { label: "OpenAI", address: "https://api.openai.com/v1", model: "whisper-1" },
];

export function TranscriptionServerSection() {
  const saved = useSettings(serverSettings);
  return (
    <Section
      title="Transcription on a server"
      description="Optional. A server of yours, or a paid service, can be faster than this computer. Any with OpenAI's transcription API will do."
    >
      {saved && <ServerForm saved={saved} />}
    </Section>
  );
}

function ServerForm({ saved }: { saved: ServerSettings }) {
  const credentials = useCredentials(SERVER_KEY_PURPOSE, saved.address);
  const [model, setModel] = useState(saved.model);
  const { attempt, reset, status } = useAttempt("Waiting for the server");
  const { address, host, key, hasKey } = credentials;

  /** What the last attempt showed no longer holds for a changed form. */
  const editing =
    (set: (value: string) => void) =>
    ({ target }: { target: { value: string } }) => {
      reset();
      set(target.value);
    };

  function choosePreset(index: string) {
    const preset = PRESETS[Number(index)];
    credentials.setAddress(preset?.address ?? "");
    setModel(preset?.model ?? model);
  }

  async function test(signal: AbortSignal): Promise<Outcome> {
    await new ServerRecognizer({ ...(await credentials.connect()), model: model.trim() }, 0).check(signal);
    return { tone: "success", text: "The server transcribed a second of silence." };
  }

  async function use(): Promise<Outcome> {
    const chosen = await credentials.connect();
    await credentials.store(chosen);
    await serverSettings.update({ address: chosen.address, model: model.trim(), enabled: true });
    return { tone: "success", text: "Saved. A request that names a model still runs on this computer." };
  }

  async function turnOff(): Promise<Outcome> {
    await serverSettings.update({ enabled: false });
    await credentials.store({ address, key: "" });
    return { tone: "success", text: "Transcription runs on this computer again, and the server's key is deleted." };
  }

  const ready = address.trim() !== "" && model.trim() !== "";
  const inUse = saved.enabled && saved.address === address;
  return (
    <>
      <Columns>
        <Field label="Server">
          <Select value={PRESETS.findIndex((preset) => preset.address === address)} onChange={editing(choosePreset)}>
            <option value={-1}>Another server</option>
            {PRESETS.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Server address">
          <Input
            inputMode="url"
            placeholder="https://example.com/v1"
            value={address}
            onChange={editing(credentials.setAddress)}
          />
        </Field>
      </Columns>
      <Columns>
        <Field label="Server model">
          <Input spellCheck={false} value={model} onChange={editing(setModel)} />
        </Field>
        <Field label="Server key">
          <Input
            type="password"
            autoComplete="off"
            placeholder={hasKey ? "Saved. Type to replace it." : "Only if the server asks for one"}
            value={key}
            onChange={editing(credentials.setKey)}
          />
        </Field>
      </Columns>
      {host && (
        <Notice>
          The sound of what you transcribe, and your list of names and terms, {inUse ? "are now" : "will be"} sent to{" "}
          <b>{host}</b>. Pictures and file names never are.
        </Notice>
      )}
      <Row wrap>
        <Button variant="primary" disabled={!ready} onClick={() => attempt(use)}>
          Use this server
        </Button>
        <Button disabled={!ready} onClick={() => attempt(test)}>
          Test server
        </Button>
        {saved.enabled && (
          <Button variant="danger" onClick={() => attempt(turnOff)}>
            Stop using the server
          </Button>
        )}
      </Row>
      {status}
    </>
  );
}
