import { exposeWorker } from "@/lib/messaging/worker-handle";
import { WindowReader } from "./window-reader";

exposeWorker(new WindowReader());
