import { checkCaptions } from "@/lib/captions/status";
import { exposeWorker } from "@/lib/messaging/worker-handle";

const api = { checkCaptions };

export type CaptionsWorker = typeof api;
exposeWorker(api);
