import { useMemo } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { TimeLink } from "@/components/ui/TimeLink";
import { splitCitations } from "@/lib/agent/citations";

interface Node {
  type: string;
  value?: string;
  children?: Node[];
  data?: object;
}

function markTimes(node: Node): void {
  node.children = node.children?.flatMap((child): Node[] => {
    if (child.type !== "text") {
      markTimes(child);
      return [child];
    }
    return splitCitations(child.value ?? "").map((part) =>
      typeof part === "string"
        ? { type: "text", value: part }
        : { type: "time", children: [], data: { hName: "time", hProperties: { dateTime: String(part) } } },
    );
  });
}

const PLUGINS = [remarkGfm, () => markTimes];

/** Words in a recording can steer a model, so an address in a reply is only ever text: nothing is loaded or linked. */
const COMPONENTS: Components = {
  img: ({ alt }) => alt,
  a: ({ children, href }) => (
    <>
      {children}
      {href && !href.endsWith(String(children)) && ` (${href})`}
    </>
  ),
};

export interface MarkdownProps {
  text: string;
  /** The asset whose times the text cites, when they are not the timeline's. */
  assetId?: string;
}

export default function RenderedMarkdown({ text, assetId }: MarkdownProps) {
  const components = useMemo<Components>(
    () => ({ ...COMPONENTS, time: ({ dateTime }) => <TimeLink seconds={Number(dateTime)} assetId={assetId} /> }),
    [assetId],
  );
  return (
    <ReactMarkdown remarkPlugins={PLUGINS} components={components}>
      {text}
    </ReactMarkdown>
  );
}
