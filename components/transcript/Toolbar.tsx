import { Bookmark, Check, Ellipsis, Redo2, Search, SpellCheck, Strikethrough, Undo2, Users } from "lucide-react";
import { type RefObject, useMemo } from "react";
import { ExportMenu } from "@/components/captions/ExportMenu";
import { CleanUpMenu } from "@/components/cuts/CleanUpMenu";
import { IconButton } from "@/components/ui/Button";
import { Select } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import { addMarkers } from "@/lib/agent/tools/cuts/add-markers";
import { runTool } from "@/lib/stores/agent";
import { useEditorStore } from "@/lib/stores/editor";
import { showAsset, useTranscript } from "@/lib/stores/transcript";
import { stepCorrections } from "@/lib/stores/transcript-actions";
import { useTranscriptView } from "@/lib/stores/transcript-view";
import { isDoubtful } from "@/lib/transcript/corrections";
import type { ScriptHandle } from "./ScriptText";
import styles from "./TranscriptView.module.css";

interface Props {
  text: RefObject<ScriptHandle | null>;
  onSearch(): void;
}

export function Toolbar({ text, onSearch }: Props) {
  const assets = useEditorStore((state) => state.project?.assets);
  const assetId = useTranscript((state) => state.shown?.assetId);
  const isSearching = useTranscriptView((state) => state.search !== null);
  const showsTracks = useTranscriptView((state) => state.showsTracks);
  return (
    <div className={styles.strip}>
      <Row gap={1}>
        <Select
          aria-label="Transcript of"
          value={assetId ?? ""}
          onChange={({ target }) => showAsset(target.value || null)}
        >
          <option value="">Timeline</option>
          {assets
            ?.filter(({ type }) => type !== "image")
            .map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
        </Select>
        <IconButton
          icon={Search}
          label="Search"
          aria-pressed={isSearching}
          onClick={() => (isSearching ? useTranscriptView.setState({ search: null }) : onSearch())}
        />
        <IconButton
          icon={Users}
          label="Speakers and tracks"
          aria-pressed={showsTracks}
          onClick={() => useTranscriptView.setState({ showsTracks: !showsTracks })}
        />
        {!assetId && <CleanUpMenu />}
        <ExportMenu assetId={assetId} />
        <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
          <MoreItems text={text} />
        </Menu>
      </Row>
    </div>
  );
}

/** A component of its own, so that the words are counted only while the menu is open. */
function MoreItems({ text }: Pick<Props, "text">) {
  const { done, undone } = useTranscript((state) => state.edits);
  const script = useTranscriptView((state) => state.script);
  const showsCuts = useTranscriptView((state) => state.showsCuts);
  const phrase = useTranscriptView(({ search }) => (search?.byMeaning ? undefined : search?.query.trim()));
  const doubtful = useMemo(() => script?.words.filter(isDoubtful).length ?? 0, [script]);
  return (
    <>
      <MenuItem icon={SpellCheck} disabled={doubtful === 0} onSelect={() => text.current?.goToDoubtful()}>
        Next doubtful word ({doubtful.toLocaleString("en")})
      </MenuItem>
      <MenuItem
        icon={showsCuts ? Check : Strikethrough}
        role="menuitemcheckbox"
        aria-checked={showsCuts}
        onSelect={() => useTranscriptView.setState({ showsCuts: !showsCuts })}
      >
        Show cut words
      </MenuItem>
      <MenuItem icon={Bookmark} disabled={!phrase} onSelect={() => runTool(addMarkers, { phrase })}>
        Bookmark search matches
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Undo2} disabled={done.length === 0} onSelect={() => stepCorrections("undo")}>
        Undo correction
      </MenuItem>
      <MenuItem icon={Redo2} disabled={undone.length === 0} onSelect={() => stepCorrections("redo")}>
        Redo correction
      </MenuItem>
    </>
  );
}
