import { create } from "zustand";
import type { ChatMessage } from "@/lib/agent/message";

interface ChatState {
  /** Of the active project, oldest first. */
  messages: readonly ChatMessage[];
  /** While they are read from storage. */
  loading: boolean;
  /** Why they could not be read or saved. */
  error: string | null;
}

export const useChatStore = create<ChatState>(() => ({ messages: [], loading: true, error: null }));
