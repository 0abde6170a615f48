import { ChevronDown, ChevronRight, Play, X } from "lucide-react";
import { type RefObject, useDeferredValue, useMemo, useState } from "react";
import { useStore } from "zustand";
import { useIsRunning, useOpenProject, useProject } from "@/components/shell/project-context";
import { GONE } from "@/components/transcript/Quoted";
import type { ScriptHandle } from "@/components/transcript/ScriptText";
import viewStyles from "@/components/transcript/TranscriptView.module.css";
import { Button, IconButton } from "@/components/ui/Button";
import { Input } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { MAX_SCENE_NAME } from "@/lib/agent/tools/cuts/keep-only";
import { keepPassages } from "@/lib/project/actions/cuts";
import { count, formatLength } from "@/lib/results/wording";
import { type Collected, locateCollection, reordered } from "@/lib/stores/collection";
import { runAction } from "@/lib/stores/run";
import { notify, notifyError } from "@/lib/stores/view";
import { spokenIn } from "@/lib/timeline/cuts/spoken";
import type { TimelineTranscript } from "@/lib/timeline/projection";
import { readExcerpt } from "@/lib/transcript/excerpt";
import { totalLength } from "@/lib/transcript/ranges";
import { joinWords } from "@/lib/transcript/word";
import styles from "./Collection.module.css";
import { OrderButtons } from "./OrderButtons";

const KEEPING = "keep collection";
/** A row has room for no more. */
const SHOWN_WORDS = 12;

interface Props {
  text: RefObject<ScriptHandle | null>;
}

/** The passages that are collected for a new scene, while there are any. */
export function Collection({ text }: Props) {
  const items = useStore(useOpenProject().collection.state, (state) => state.items);
  // The text follows an edit first.
  const transcript = useDeferredValue(useProject((state) => state.transcript));
  return items.length > 0 && transcript ? <Passages text={text} items={items} transcript={transcript} /> : null;
}

function Passages({
  text,
  items,
  transcript,
}: Props & { items: readonly Collected[]; transcript: TimelineTranscript }) {
  const open = useOpenProject();
  const { collection, session } = open;
  const { sceneId, sceneName } = transcript.timeline;
  const { passages, total } = useMemo(() => locateCollection(transcript, items), [transcript, items]);
  const [isExpanded, setExpanded] = useState(true);
  const [typed, setName] = useState<string>();
  const name = typed ?? `${sceneName} (short)`;
  const [dragged, setDragged] = useState<number>();
  const [over, setOver] = useState<number>();
  const [said, say] = useState("");
  const isKeeping = useIsRunning(KEEPING);

  function onMove(from: number, to: number) {
    void collection.change((list) => reordered(list, from, to));
    say(`Now passage ${to + 1} of ${items.length}`);
  }

  function remove(gone: readonly Collected[]) {
    const at = items.indexOf(gone[0] as Collected);
    void collection.change((list) => list.filter((passage) => !gone.some(({ id }) => id === passage.id)));
    const run = () =>
      session.state.getState().timeline?.sceneId === sceneId &&
      collection.change((list) => list.toSpliced(at, 0, ...gone));
    notify(`Removed ${count(gone.length, "passage")} from the collection.`, "info", { label: "Undo", run });
    text.current?.focus();
  }

  return (
    <section aria-label="Collection" className={viewStyles.strip}>
      <Row spread gap={1}>
        <Button
          small
          variant="ghost"
          icon={isExpanded ? ChevronDown : ChevronRight}
          aria-expanded={isExpanded}
          className={styles.total}
          onClick={() => setExpanded(!isExpanded)}
        >
          {count(items.length, "passage")}, {formatLength(total)}
        </Button>
        <Button small variant="ghost" onClick={() => remove(items)}>
          Clear
        </Button>
      </Row>
      {isExpanded && (
        <>
          <ol className={styles.list}>
            {passages.map(({ id, excerpt, ranges }, index) => {
              const [first] = ranges;
              const words = ranges.flatMap((range) => spokenIn(transcript, range)).slice(0, SHOWN_WORDS);
              const opening = first ? joinWords(words) : readExcerpt(excerpt, transcript.sources).slice(0, 80) || GONE;
              return (
                <li
                  key={id}
                  draggable
                  data-drop={
                    over === index && dragged !== undefined && dragged !== index
                      ? dragged < index
                        ? "after"
                        : "before"
                      : undefined
                  }
                  onDragStart={() => setDragged(index)}
                  onDragOver={(event) => {
                    if (dragged === undefined) return;
                    event.preventDefault();
                    setOver(index);
                  }}
                  onDrop={() => dragged !== undefined && onMove(dragged, index)}
                  onDragEnd={() => setDragged(undefined)}
                >
                  <span dir="auto" title={opening} className={styles.words}>
                    {first ? opening : <del>{opening}</del>}
                  </span>
                  <span className={styles.length}>{first ? formatLength(totalLength(ranges)) : "cut"}</span>
                  <IconButton
                    small
                    icon={Play}
                    label={`Play: ${opening}`}
                    disabled={!first}
                    onClick={() => session.editor.play(first).catch(notifyError)}
                  />
                  <OrderButtons name={opening} index={index} length={items.length} onMove={onMove} />
                  <IconButton
                    small
                    icon={X}
                    label={`Remove: ${opening}`}
                    onClick={() => remove(items.slice(index, index + 1))}
                  />
                </li>
              );
            })}
          </ol>
          <form
            className={styles.form}
            onSubmit={(event) => {
              event.preventDefault();
              void runAction(open, keepPassages, { sceneId, passages: items, name }, { name: KEEPING });
              text.current?.focus();
            }}
          >
            <Input
              aria-label="Name of the new scene"
              value={name}
              maxLength={MAX_SCENE_NAME}
              onChange={({ target }) => setName(target.value)}
            />
            <Button type="submit" variant="primary" disabled={total === 0 || !name.trim() || isKeeping}>
              Make a scene
            </Button>
          </form>
        </>
      )}
      <output className="visually-hidden">{said}</output>
    </section>
  );
}
