import { exposeWorker } from "@/lib/messaging/worker-handle";
import { listen } from "./classify/listen";

exposeWorker({ listen });
