import {
  Bookmark,
  Check,
  Combine,
  Ellipsis,
  History,
  Redo2,
  Search,
  SpellCheck,
  Strikethrough,
  Timer,
  Undo2,
  Users,
} from "lucide-react";
import { type RefObject, useMemo } from "react";
import { ExportMenu } from "@/components/captions/ExportMenu";
import { CleanUpButton } from "@/components/cuts/CleanUpBar";
import { useOpenProject, useProject, useTranscriptView } from "@/components/shell/project-context";
import { IconButton } from "@/components/ui/Button";
import { Select } from "@/components/ui/Field";
import { Row } from "@/components/ui/Layout";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/Menu";
import { ImportScriptItem } from "@/components/user-script/ImportScriptItem";
import { addMarkers } from "@/lib/agent/tools/cuts/add-markers";
import { restoreCuts } from "@/lib/agent/tools/cuts/restore-cuts";
import type { Asset } from "@/lib/opencut/editor";
import { stepCorrections } from "@/lib/project/actions/corrections";
import { mixDown } from "@/lib/project/actions/scene";
import { nextStep } from "@/lib/storage/edits";
import { runAction, showInChat } from "@/lib/stores/run";
import { isDoubtful } from "@/lib/transcript/corrections";
import type { ScriptHandle } from "./ScriptText";
import styles from "./TranscriptView.module.css";

interface Props {
  text: RefObject<ScriptHandle | null>;
  onSearch(): void;
}

const COLLATOR = new Intl.Collator(undefined, { numeric: true });
const byName = (a: Asset, b: Asset) => COLLATOR.compare(a.name, b.name);

export function Toolbar({ text, onSearch }: Props) {
  const { view } = useOpenProject();
  const assets = useProject(({ project }) => project.assets);
  const translations = useProject(({ words }) => words?.translations);
  const shown = useTranscriptView((state) => state.shown);
  const asset = assets.find(({ id }) => id === shown.assetId);
  const subjects = [
    { label: "Timeline", shown: {} },
    ...assets
      .toSorted(byName)
      .flatMap(({ id: assetId, name, type }) => [
        ...(type === "image" ? [] : [{ label: name, shown: { assetId } }]),
        ...(translations?.has(assetId)
          ? [{ label: `${name} (English translation)`, shown: { assetId, translation: true } }]
          : []),
      ]),
  ];
  const isSearching = useTranscriptView((state) => state.search !== null);
  const showsRecordings = useTranscriptView((state) => state.showsRecordings);
  return (
    <div className={styles.strip}>
      <Row gap={1}>
        <Select
          aria-label="Transcript of"
          value={JSON.stringify(shown)}
          onChange={({ target }) => view.setState({ shown: subjects[target.selectedIndex]?.shown ?? {} })}
        >
          {subjects.map(({ label, shown }) => (
            <option key={JSON.stringify(shown)} value={JSON.stringify(shown)}>
              {label}
            </option>
          ))}
        </Select>
        <IconButton
          icon={Search}
          label="Search"
          aria-pressed={isSearching}
          onClick={() => (isSearching ? view.setState({ search: null }) : onSearch())}
        />
        <IconButton
          icon={Users}
          label="Speakers and recordings"
          aria-pressed={showsRecordings}
          onClick={() => view.setState({ showsRecordings: !showsRecordings })}
        />
        {!asset && <CleanUpButton />}
        <ExportMenu scope={{ asset, translation: shown.translation }} />
        <Menu trigger={<IconButton icon={Ellipsis} label="More" />}>
          <MoreItems text={text} />
        </Menu>
      </Row>
    </div>
  );
}

/** A component of its own, so that the words are counted only while the menu is open. */
function MoreItems({ text }: Pick<Props, "text">) {
  const open = useOpenProject();
  const edits = useProject(({ words }) => words?.edits);
  const can = (direction: "undo" | "redo") => edits !== undefined && nextStep(edits, direction) !== undefined;
  const script = useTranscriptView((state) => state.script);
  const showsCuts = useTranscriptView((state) => state.showsCuts);
  const showsPauses = useTranscriptView((state) => state.showsPauses);
  const phrase = useTranscriptView(({ search }) => (search?.byMeaning ? undefined : search?.query.trim()));
  const doubtful = useMemo(() => script?.transcript.words.filter(isDoubtful).length ?? 0, [script]);
  return (
    <>
      <MenuItem icon={SpellCheck} disabled={doubtful === 0} onSelect={() => text.current?.goToDoubtful()}>
        Next doubtful word ({doubtful.toLocaleString("en")})
      </MenuItem>
      <MenuItem
        icon={showsCuts ? Check : Strikethrough}
        role="menuitemcheckbox"
        aria-checked={showsCuts}
        onSelect={() => open.view.setState({ showsCuts: !showsCuts })}
      >
        Show cut words
      </MenuItem>
      <MenuItem
        icon={showsPauses ? Check : Timer}
        role="menuitemcheckbox"
        aria-checked={showsPauses}
        onSelect={() => open.view.setState({ showsPauses: !showsPauses })}
      >
        Show pauses and sounds
      </MenuItem>
      <MenuItem icon={Bookmark} disabled={!phrase} onSelect={() => showInChat(open, addMarkers, { phrase })}>
        Bookmark search matches
      </MenuItem>
      <ImportScriptItem />
      <MenuSeparator />
      <MenuItem icon={History} onSelect={() => showInChat(open, restoreCuts, {})}>
        Restore cuts…
      </MenuItem>
      <MenuItem icon={Combine} onSelect={() => runAction(open, mixDown, {})}>
        Mix down for export without Scribe
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Undo2} disabled={!can("undo")} onSelect={() => runAction(open, stepCorrections, "undo")}>
        Undo change to the transcript
      </MenuItem>
      <MenuItem icon={Redo2} disabled={!can("redo")} onSelect={() => runAction(open, stepCorrections, "redo")}>
        Redo change to the transcript
      </MenuItem>
    </>
  );
}
