import { useId, useState } from "react";
import { Button } from "@/components/ui/Button";
import { Field, Input, Select } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { Notice } from "@/components/ui/Notice";
import { listModels } from "@/lib/agent/providers/list-models";
import { PRESETS, PROVIDER_IDS, type ProviderId } from "@/lib/agent/providers/presets";
import {
  type Connection,
  KEY_PURPOSE,
  languageModelSettings,
  MIN_CONTEXT_TOKENS,
} from "@/lib/agent/providers/settings";
import { count } from "@/lib/results/wording";
import { useSettings } from "@/lib/stores/use-settings";
import { Columns, Section } from "./Section";
import { type Outcome, useAttempt } from "./use-attempt";
import { useCredentials } from "./use-credentials";

type Saved = typeof languageModelSettings.defaults;

export function LanguageModelSection() {
  const saved = useSettings(languageModelSettings);
  return (
    <Section
      title="Language model"
      description="Optional. With one, the chat answers questions, summarises, writes chapters and translates. Without one, the built-in commands do the rest."
    >
      {saved && <ConnectionForm saved={saved} />}
    </Section>
  );
}

function ConnectionForm({ saved }: { saved: Saved }) {
  const credentials = useCredentials(KEY_PURPOSE, saved.address);
  const [draft, setDraft] = useState({
    provider: saved.provider,
    model: saved.model,
    contextTokens: saved.contextTokens,
  });
  const [models, setModels] = useState<string[]>([]);
  const { attempt, reset, status } = useAttempt("Waiting for the server");
  const listId = useId();
  const { provider, model, contextTokens } = draft;
  const { address, host, key, hasKey } = credentials;

  function edit({ address, key, ...patch }: Partial<Connection>) {
    reset();
    setDraft({ ...draft, ...patch });
    if (key !== undefined) credentials.setKey(key);
    if (address === undefined) return;
    credentials.setAddress(address);
    setModels([]);
  }

  async function connect(): Promise<Connection> {
    const connection = { ...draft, model: model.trim(), ...(await credentials.connect()) };
    if (!connection.key && PRESETS[provider].needsKey)
      throw new Error(`Enter your ${PRESETS[provider].label} key first.`);
    return connection;
  }

  async function list(signal: AbortSignal): Promise<Outcome> {
    const found = await listModels(await connect(), signal);
    setModels(found);
    if (found.length === 1) setDraft((draft) => ({ ...draft, model: draft.model || (found[0] ?? "") }));
    if (found.length === 0) return { tone: "warning", text: "The server has no models yet. Add one there first." };
    return { tone: "success", text: `Found ${count(found.length, "model")}. Pick one in the Model field.` };
  }

  async function test(signal: AbortSignal): Promise<Outcome> {
    const connection = await connect();
    const { testConnection } = await import("@/lib/agent/providers/test-connection");
    return (await testConnection(connection, signal)).callsTools
      ? { tone: "success", text: `${connection.model} answers and can call tools.` }
      : {
          tone: "warning",
          text: `${connection.model} answers, but called no tool when asked to. It needs tools to read your transcript, so choose a larger model.`,
        };
  }

  async function use(): Promise<Outcome> {
    const { key, ...chosen } = await connect();
    await languageModelSettings.update({ ...chosen, enabled: true });
    await credentials.store({ address: chosen.address, key });
    return { tone: "success", text: `The chat now uses ${chosen.model}.` };
  }

  async function turnOff(): Promise<Outcome> {
    await languageModelSettings.update({ enabled: false });
    await credentials.store({ address: saved.address, key: "" });
    return { tone: "success", text: "The language model is off, and its key is deleted." };
  }

  const ready = address.trim() !== "" && model.trim() !== "";
  return (
    <>
      <Columns>
        <Field label="Provider">
          <Select
            value={provider}
            onChange={({ target }) => {
              const { address, contextTokens } = PRESETS[target.value as ProviderId];
              edit({ provider: target.value as ProviderId, address, contextTokens, model: "", key: "" });
            }}
          >
            {PROVIDER_IDS.map((id) => (
              <option key={id} value={id}>
                {PRESETS[id].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Address">
          <Input
            inputMode="url"
            placeholder="http://localhost:8080/v1"
            value={address}
            onChange={({ target }) => edit({ address: target.value })}
          />
        </Field>
      </Columns>
      <Field label="Key" hint="Kept on this computer, out of reach of web pages, and sent only to this address.">
        <Input
          type="password"
          autoComplete="off"
          placeholder={
            hasKey ? "Saved. Type to replace it." : PRESETS[provider].needsKey ? "" : "Only if the server asks for one"
          }
          value={key}
          onChange={({ target }) => edit({ key: target.value })}
        />
      </Field>
      <Columns>
        <Field label="Model" hint="Type its name, or list the provider's.">
          <Input
            list={listId}
            spellCheck={false}
            value={model}
            onChange={({ target }) => edit({ model: target.value })}
          />
        </Field>
        <Field label="Context size in tokens" hint="No more than the model really has. Scribe never sends more.">
          <Input
            type="number"
            min={MIN_CONTEXT_TOKENS}
            value={contextTokens || ""}
            onChange={({ target }) => edit({ contextTokens: Number(target.value) })}
          />
        </Field>
      </Columns>
      <datalist id={listId}>
        {models.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {host && (
        <Notice>
          Your messages, the names of your project and its files, and the parts of the transcript that a request needs
          will be sent to <b>{host}</b>. Audio and video never are.
        </Notice>
      )}
      <Row wrap>
        <Button variant="primary" disabled={!ready} onClick={() => attempt(use)}>
          Use this model
        </Button>
        <Button onClick={() => attempt(list)}>List models</Button>
        <Button disabled={!ready} onClick={() => attempt(test)}>
          Test connection
        </Button>
        {saved.enabled && (
          <Button variant="danger" onClick={() => attempt(turnOff)}>
            Turn off and forget the key
          </Button>
        )}
      </Row>
      {status}
    </>
  );
}
