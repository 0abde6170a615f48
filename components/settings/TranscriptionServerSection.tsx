import { useEffect, useState } from "react";
import { Button } from "@/components/ui/Button";
import { Field, Input, Select } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { SERVER_KEY_PURPOSE, ServerRecognizer } from "@/lib/jobs/server/recognizer";
import type { Server } from "@/lib/jobs/server/request";
import { readKey, saveKey } from "@/lib/storage/keys";
import { type ServerSettings, serverSettings } from "@/lib/storage/transcription-settings";
import { useSettings } from "@/lib/stores/use-settings";
import { allowAddress } from "./allow-address";
import { Columns, Section } from "./Section";
import { type Outcome, useAttempt } from "./use-attempt";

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
  const [draft, setDraft] = useState({ address: saved.address, model: saved.model, key: "" });
  const [hasKey, setHasKey] = useState(false);
  const { attempt, reset, status } = useAttempt("Waiting for the server");
  const { address, model, key } = draft;
  const url = URL.parse(address);

  useEffect(() => void readKey(SERVER_KEY_PURPOSE, address).then((stored) => setHasKey(Boolean(stored))), [address]);

  function edit(patch: Partial<typeof draft>) {
    reset();
    // A key that was typed for one site must not follow the form to another.
    const moved = url && patch.address !== undefined && URL.parse(patch.address)?.origin !== url.origin;
    setDraft({ ...draft, ...(moved && { key: "" }), ...patch });
  }

  async function connect(): Promise<Required<Server>> {
    const allowed = await allowAddress(address.trim().replace(/\/audio\/transcriptions\/*$/, ""));
    const usedKey = key.trim() || ((await readKey(SERVER_KEY_PURPOSE, allowed)) ?? "");
    if (/[^!-~]/.test(usedKey)) throw new Error("The key has a space or a character that no key has. Copy it again.");
    return { address: allowed, model: model.trim(), key: usedKey };
  }

  async function test(signal: AbortSignal): Promise<Outcome> {
    await new ServerRecognizer(await connect(), 0).check(signal);
    return { tone: "success", text: "The server transcribed a second of silence." };
  }

  async function use(): Promise<Outcome> {
    const { key: usedKey, ...chosen } = await connect();
    if (saved.address !== chosen.address) await saveKey(SERVER_KEY_PURPOSE, saved.address, "");
    await saveKey(SERVER_KEY_PURPOSE, chosen.address, usedKey);
    await serverSettings.update({ ...chosen, enabled: true });
    setDraft({ ...chosen, key: "" });
    setHasKey(usedKey !== "");
    return { tone: "success", text: "Saved. A request that names a model still runs on this computer." };
  }

  async function turnOff(): Promise<Outcome> {
    await serverSettings.update({ enabled: false });
    await saveKey(SERVER_KEY_PURPOSE, saved.address, "");
    setHasKey(false);
    return { tone: "success", text: "Transcription runs on this computer again, and the server's key is deleted." };
  }

  const ready = address.trim() !== "" && model.trim() !== "";
  const inUse = saved.enabled && saved.address === address;
  return (
    <>
      <Columns>
        <Field label="Server">
          <Select
            value={PRESETS.findIndex((preset) => preset.address === address)}
            onChange={({ target }) => {
              const preset = PRESETS[Number(target.value)];
              edit({ address: preset?.address ?? "", model: preset?.model ?? model });
            }}
          >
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
            onChange={({ target }) => edit({ address: target.value })}
          />
        </Field>
      </Columns>
      <Columns>
        <Field label="Server model">
          <Input spellCheck={false} value={model} onChange={({ target }) => edit({ model: target.value })} />
        </Field>
        <Field label="Server key">
          <Input
            type="password"
            autoComplete="off"
            placeholder={hasKey ? "Saved. Type to replace it." : "Only if the server asks for one"}
            value={key}
            onChange={({ target }) => edit({ key: target.value })}
          />
        </Field>
      </Columns>
      {url?.host && (
        <Notice>
          The sound of what you transcribe, and your list of names and terms, {inUse ? "are now" : "will be"} sent to{" "}
          <b>{url.host}</b>. Pictures and file names never are.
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
