import type { Tool } from "@/lib/agent/tool";
import { addMarkers } from "./add-markers";
import { cleanUp } from "./clean-up";
import { cutWords } from "./cut-words";
import { keepOnly } from "./keep-only";
import { movePassage } from "./move-passage";
import { removeFillers } from "./remove-fillers";
import { removePauses } from "./remove-pauses";
import { removeRetakes } from "./remove-retakes";
import { restoreCuts } from "./restore-cuts";

export const cutTools: Tool[] = [
  cleanUp,
  removeFillers,
  removePauses,
  removeRetakes,
  cutWords,
  restoreCuts,
  movePassage,
  keepOnly,
  addMarkers,
];
