import { Download, Languages, ListOrdered } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/Button";
import { Select } from "@/components/ui/Field";
import { Row, Stack } from "@/components/ui/Layout";
import { Menu, MenuItem } from "@/components/ui/Menu";
import { translateCaptions } from "@/lib/agent/tools/captions/translate-captions";
import { writeChapters } from "@/lib/agent/tools/captions/write-chapters";
import { runTool } from "@/lib/stores/agent";
import { showTab } from "@/lib/stores/view";
import { LANGUAGES, languageName } from "@/lib/whisper/languages";
import { ExportMenu } from "./ExportMenu";
import { runQuietly } from "./run-quietly";

const BY_NAME = LANGUAGES.toSorted((a, b) => languageName(a).localeCompare(languageName(b)));

export function MoreActions() {
  const [language, setLanguage] = useState("es");
  const translate = (format?: "srt" | "vtt") => runQuietly(translateCaptions, { language, format });
  function chapters() {
    showTab("chat");
    void runTool(writeChapters, {});
  }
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
        <Button icon={ListOrdered} onClick={chapters}>
          YouTube chapters
        </Button>
      </Row>
    </Stack>
  );
}
