import type { Tool } from "@/lib/agent/tool";
import { mixDown } from "./mix-down";

export const editorTools: Tool[] = [mixDown];
