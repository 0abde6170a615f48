import { defineContentScript } from "wxt/utils/define-content-script";
import { KNOWN_SITES } from "@/lib/opencut/known-sites";
import { startRelay } from "@/lib/opencut/relay";
import { takeOver } from "@/lib/opencut/take-over";

export default defineContentScript({
  matches: KNOWN_SITES,
  runAt: "document_start",
  noScriptStartedPostMessage: true,
  main: () => startRelay(takeOver("relay")),
});
