import { readFileSync, writeFileSync } from "node:fs";
import { TOOL_DOCS_PATH, withToolReference } from "./lib/tool-docs";

writeFileSync(TOOL_DOCS_PATH, withToolReference(readFileSync(TOOL_DOCS_PATH, "utf8")));
