import type { ComponentType } from "react";
import type { z } from "zod";
import type { Tool } from "@/lib/agent/tool";

/** A card is the body of a call that is done, or of a list to review. The chat draws the frame, the title, progress, failures and choices. */
export interface CardProps<Data> {
  data: Data;
  /**
   * Present while the result is a proposal that has been neither applied nor dismissed. The card draws the buttons
   * (`ProposalActions`), and the chat shows the outcome under it.
   */
  proposal?: {
    apply(data: Data): void;
    /** Keeps a change, such as a tick, with the message. It comes back as `data`. */
    revise(data: Data): void;
    dismiss(): void;
  };
}

export interface CardEntry {
  tool: string;
  Card: ComponentType<CardProps<never>>;
}

export function cardFor<Data>(
  tool: Tool<z.ZodObject, Data | null>,
  Card: ComponentType<CardProps<NonNullable<Data>>>,
): CardEntry {
  return { tool: tool.name, Card: Card as unknown as CardEntry["Card"] };
}
