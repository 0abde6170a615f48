import { ChevronDown, ChevronUp, Replace, Sparkles } from "lucide-react";
import { type KeyboardEvent, type RefObject, useEffect, useRef } from "react";
import { useOpenProject, useTranscriptView } from "@/components/shell/project-context";
import { Button, IconButton } from "@/components/ui/Button";
import { Input } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { MAX_QUERY_LENGTH } from "@/lib/agent/tools/transcript/search-transcript";
import { replaceAll, searchByMeaning } from "@/lib/stores/transcript-commands";
import { selectSpan, updateSearch } from "@/lib/stores/transcript-view";
import { placeOf, type Script } from "@/lib/timeline/script";
import { PlaceList, useReplacement } from "./PlaceList";
import type { ScriptHandle } from "./ScriptText";
import styles from "./SearchBar.module.css";
import view from "./TranscriptView.module.css";
import type { Matches } from "./use-matches";

interface Props {
  script: Script;
  matches: Matches;
  field: RefObject<HTMLInputElement | null>;
  text: RefObject<ScriptHandle | null>;
}

export function SearchBar({ script, matches: { list, active, step }, field, text }: Props) {
  const open = useOpenProject();
  const search = useTranscriptView((state) => state.search);
  const { query = "", byMeaning = false, passages, replacement = null } = search ?? {};
  const setReplacement = (replacement: string | null) => updateSearch(open.view, { replacement });
  const [from, to] = [active?.[0], active?.at(-1)].map((word) => word && placeOf(script, word));
  const awaitsEnter = byMeaning && !passages;

  // An edit moves the matches too, and so does coming back from another tab, but only searching may move the view.
  const shown = useRef(search);
  useEffect(() => {
    const isNew = search?.query !== shown.current?.query || search?.step !== shown.current?.step;
    if ((isNew || (passages && passages !== shown.current?.passages)) && from !== undefined) {
      text.current?.reveal(from, true);
    }
    shown.current = search;
  });

  function move(by: number) {
    const next = (step + by + list.length) % list.length;
    const word = list[next]?.[0];
    if (!word) return;
    updateSearch(open.view, { step: next });
    text.current?.goToWord(placeOf(script, word));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") awaitsEnter ? void searchByMeaning(open) : move(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    open.view.setState({ search: null });
    if (from !== undefined && to !== undefined) selectSpan(open.view, { from, to });
    text.current?.focus();
  }

  const found = list.length > 0 ? `${step + 1} of ${list.length}` : "No matches";
  return (
    <search className={view.strip}>
      <Row gap={1}>
        <div className={styles.field}>
          <Input
            ref={field}
            dir="auto"
            aria-label="Search the transcript"
            placeholder={byMeaning ? "Describe a topic" : "Search"}
            maxLength={MAX_QUERY_LENGTH}
            value={query}
            onChange={({ target }) => updateSearch(open.view, { query: target.value, step: 0, passages: null })}
            onKeyDown={onKeyDown}
          />
          <output>{query.trim() && (awaitsEnter ? "Press Enter" : found)}</output>
        </div>
        <IconButton small icon={ChevronUp} label="Previous match" disabled={!active} onClick={() => move(-1)} />
        <IconButton small icon={ChevronDown} label="Next match" disabled={!active} onClick={() => move(1)} />
        <IconButton
          small
          icon={Sparkles}
          label="Search by meaning"
          aria-pressed={byMeaning}
          onClick={() => {
            updateSearch(open.view, { byMeaning: !byMeaning, step: 0, passages: null });
            setReplacement(null);
            field.current?.focus();
            if (!byMeaning) void searchByMeaning(open);
          }}
        />
        <IconButton
          small
          icon={Replace}
          label="Replace"
          disabled={byMeaning}
          aria-pressed={replacement !== null}
          onClick={() => setReplacement(replacement === null ? "" : null)}
        />
      </Row>
      {replacement !== null && <ReplaceForm text={replacement} onChange={setReplacement} />}
    </search>
  );
}

function ReplaceForm({ text, onChange }: { text: string; onChange(text: string): void }) {
  const open = useOpenProject();
  const isCorrecting = useTranscriptView((state) => state.draft !== null);
  const pending = useReplacement();
  const replacement = isCorrecting ? undefined : pending;
  const count = replacement?.request.only.length ?? 0;
  return (
    <>
      <form
        className={styles.replace}
        onSubmit={(event) => {
          event.preventDefault();
          if (count > 0) void replaceAll(open);
        }}
      >
        <Input
          autoFocus
          dir="auto"
          aria-label="Replace with"
          placeholder="Replace with"
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
        <Button type="submit" disabled={count === 0}>
          Replace all {count > 0 && count.toLocaleString("en")}
        </Button>
      </form>
      {replacement && <PlaceList replacement={replacement} />}
    </>
  );
}
