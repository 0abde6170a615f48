import type { Tool } from "@/lib/agent/tool";

export const captionTools: Tool[] = [];
