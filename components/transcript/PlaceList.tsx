import { useMemo } from "react";
import { Virtualizer } from "virtua";
import { useShallow } from "zustand/react/shallow";
import { useOpenProject, useProject, useTranscriptView } from "@/components/shell/project-context";
import { Checkbox } from "@/components/ui/Field";
import { type PendingReplacement, replacementOf } from "@/lib/stores/replacement";
import styles from "./PlaceList.module.css";
import { Quoted } from "./Quoted";

export function useReplacement(): PendingReplacement | undefined {
  const words = useProject((state) => state.words);
  const typed = useTranscriptView(
    useShallow(({ script, selection, draft, search, shown, ticks }) => ({
      script,
      selection,
      draft,
      search,
      shown,
      ticks,
    })),
  );
  return useMemo(() => replacementOf(typed, words), [typed, words]);
}

/** Every place that a replacement would change, in all the project's recordings, each with a tick. */
export function PlaceList({ replacement: { places, request } }: { replacement: PendingReplacement }) {
  const { view } = useOpenProject();
  const ticked = new Set(request.only);
  const tick = (key: string, value: boolean) =>
    view.setState(({ ticks }) => ({ ticks: new Map(ticks).set(key, value) }));
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is a poor scroller.
    <div role="group" aria-label="Places" className={styles.list}>
      <Virtualizer data={places}>
        {({ key, quote }) => (
          <Checkbox
            key={key}
            className={styles.place}
            checked={ticked.has(key)}
            onChange={({ target }) => tick(key, target.checked)}
          >
            <span dir="auto">
              <Quoted quote={quote} translation={request.translation} />
            </span>
          </Checkbox>
        )}
      </Virtualizer>
    </div>
  );
}
