import type { Tool } from "@/lib/agent/tool";
import { addMarkers } from "./add-markers";
import { cutWords } from "./cut-words";
import { keepOnly } from "./keep-only";
import { removeFillers } from "./remove-fillers";
import { removePauses } from "./remove-pauses";
import { removeRetakes } from "./remove-retakes";
import { restoreCuts } from "./restore-cuts";

export const cutTools: Tool[] = [
  removeFillers,
  removePauses,
  removeRetakes,
  cutWords,
  restoreCuts,
  keepOnly,
  addMarkers,
];
