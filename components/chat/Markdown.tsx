import { lazy, Suspense } from "react";
import styles from "./Markdown.module.css";
import type { MarkdownProps } from "./RenderedMarkdown";

const RenderedMarkdown = lazy(() => import("./RenderedMarkdown"));

/** A model's text. The parser is loaded by the first reply, so that the panel opens without it. */
export function Markdown({ text, assetId }: MarkdownProps) {
  return (
    <div dir="auto" className={styles.markdown}>
      <Suspense fallback={<p>{text}</p>}>
        <RenderedMarkdown text={text} assetId={assetId} />
      </Suspense>
    </div>
  );
}
