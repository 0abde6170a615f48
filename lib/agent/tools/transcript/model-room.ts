import type { ReadContext } from "@/lib/project/context";

const MOST_CHARACTERS = 20_000;

/** How long a result may be, so that a model with a small context can hold it beside the chat. */
export async function roomFor(context: ReadContext): Promise<number> {
  const writer = await context.writer();
  return Math.min(MOST_CHARACTERS, writer ? writer.maxInputCharacters / 2 : MOST_CHARACTERS / 4);
}
