import type { Tool } from "@/lib/agent/tool";
import { addCaptions } from "./add-captions";
import { exportTranscript } from "./export-transcript";
import { importScript } from "./import-script";
import { translateCaptions } from "./translate-captions";
import { writeChapters } from "./write-chapters";

// Translation comes before export, whose phrases would take the language in "export German subtitles" for a file.
export const captionTools: Tool[] = [addCaptions, translateCaptions, exportTranscript, writeChapters, importScript];
