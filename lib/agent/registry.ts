import type { Tool } from "./tool";
import { captionTools } from "./tools/captions";
import { cutTools } from "./tools/cuts";
import { editorTools } from "./tools/editor";
import { transcriptTools } from "./tools/transcript";

export const TOOLS: readonly Tool[] = [...transcriptTools, ...captionTools, ...cutTools, ...editorTools];
