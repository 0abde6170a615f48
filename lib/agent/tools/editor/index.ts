import type { Tool } from "@/lib/agent/tool";

export const editorTools: Tool[] = [];
