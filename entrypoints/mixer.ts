import { defineUnlistedScript } from "wxt/utils/define-unlisted-script";
import { exposeWorker } from "@/lib/messaging/worker-handle";
import { PartReader } from "@/lib/opencut/export/part-reader";

export default defineUnlistedScript(() => exposeWorker(new PartReader()));
