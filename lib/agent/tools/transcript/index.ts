import type { Tool } from "@/lib/agent/tool";

export const transcriptTools: Tool[] = [];
