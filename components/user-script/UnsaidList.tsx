import { Virtualizer } from "virtua";
import { CopyButton } from "@/components/ui/CopyButton";
import { Row } from "@/components/ui/Layout";
import { TimeLink } from "@/components/ui/TimeLink";
import type { Unsaid } from "@/lib/user-script/plan-script";
import styles from "./ScriptSheet.module.css";

/** What a script has and the recording does not, each with the place where it would have come. */
export function UnsaidList({ unsaid }: { unsaid: Unsaid[] }) {
  if (unsaid.length === 0) return null;
  return (
    <div>
      <Row spread>
        <h3 className={styles.heading}>In the script, but not heard</h3>
        <CopyButton label="Copy the list" text={unsaid.map(({ text }) => text).join("\n")} />
      </Row>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset is a poor scroller. */}
      <div role="group" aria-label="Not heard" className={styles.list}>
        <Virtualizer data={unsaid}>
          {({ text, assetId, time }, index) => (
            <div key={index} className={styles.passage}>
              <TimeLink seconds={time} assetId={assetId} />
              <span dir="auto">{text}</span>
            </div>
          )}
        </Virtualizer>
      </div>
    </div>
  );
}
