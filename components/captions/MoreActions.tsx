import { Download, FileUp, Languages, ListOrdered } from "lucide-react";
import { useState } from "react";
import { useOpenProject } from "@/components/shell/project-context";
import { Button } from "@/components/ui/Button";
import { Select } from "@/components/ui/Field";
import { Row, Stack } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { writeChapters } from "@/lib/agent/tools/captions/write-chapters";
import { translateCaptions } from "@/lib/project/actions/translate";
import { LANGUAGES, languageName } from "@/lib/speech/languages";
import { runAction, showInChat } from "@/lib/stores/run";
import { openScriptSheet } from "@/lib/stores/script-sheet";
import { ExportMenu } from "./ExportMenu";

const BY_NAME = LANGUAGES.toSorted((a, b) => languageName(a).localeCompare(languageName(b)));

export function MoreActions() {
  const [language, setLanguage] = useState("es");
  const open = useOpenProject();
  const translate = (format?: "srt" | "vtt") =>
    runAction(
      open,
      translateCaptions,
      { language, name: languageName(language), format },
      { name: "translate_captions" },
    );
  return (
    <Stack>
      <Row>
        <Select aria-label="Translate into" value={language} onChange={({ target }) => setLanguage(target.value)}>
          {BY_NAME.map((code) => (
            <option key={code} value={code}>
              {languageName(code)}
            </option>
          ))}
        </Select>
        <Menu trigger={<Button icon={Languages}>Translate</Button>}>
          <MenuItem onSelect={() => translate()}>Onto the timeline</MenuItem>
          <MenuItem onSelect={() => translate("srt")}>Into an SRT file</MenuItem>
          <MenuItem onSelect={() => translate("vtt")}>Into a WebVTT file</MenuItem>
        </Menu>
      </Row>
      <Row wrap>
        <ExportMenu trigger={<Button icon={Download}>Export</Button>} />
        <Button icon={FileUp} onClick={() => openScriptSheet(open)}>
          Import
        </Button>
        <Button icon={ListOrdered} onClick={() => showInChat(open, writeChapters, {})}>
          YouTube chapters
        </Button>
      </Row>
    </Stack>
  );
}
