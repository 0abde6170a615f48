import { defineContentScript } from "wxt/utils/define-content-script";
import { hookExport } from "@/lib/opencut/export/export-hook";
import { KNOWN_SITES } from "@/lib/opencut/known-sites";
import { acceptConnections } from "@/lib/opencut/page/connection";
import { takeOver } from "@/lib/opencut/take-over";

export default defineContentScript({
  matches: KNOWN_SITES,
  runAt: "document_start",
  world: "MAIN",
  main() {
    const signal = takeOver("page");
    acceptConnections(signal);
    hookExport(signal);
  },
});
