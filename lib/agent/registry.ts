import type { Tool } from "./tool";
import { captionTools } from "./tools/captions";
import { cutTools } from "./tools/cuts";
import { echoContext } from "./tools/echo-context";
import { editorTools } from "./tools/editor";
import { speakerTools } from "./tools/speakers";
import { summarizeTranscript } from "./tools/summarize-transcript";
import { transcribeVideo } from "./tools/transcribe-video";
import { transcriptTools } from "./tools/transcript";

export const TOOLS: readonly Tool[] = [
  transcribeVideo,
  ...transcriptTools,
  ...speakerTools,
  summarizeTranscript,
  ...captionTools,
  ...cutTools,
  ...editorTools,
  echoContext,
];
