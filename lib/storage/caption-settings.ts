import { z } from "zod";
import { DEFAULT_STYLE, styleSchema } from "@/lib/captions/style";
import { defineSettings } from "./settings";

/** The style last chosen, for the next scene that gets captions. A scene that has some keeps its own. */
export const captionSettings = defineSettings("captions", z.object({ style: styleSchema.default(DEFAULT_STYLE) }));
