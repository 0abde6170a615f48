import { z } from "zod";
import { complete } from "./complete";
import type { Connection } from "./settings";

/** Sends nothing of the user's. Resolves to whether the model called a tool when asked to, and rejects on a fault. */
export async function testConnection(connection: Connection, signal: AbortSignal): Promise<{ callsTools: boolean }> {
  const { calls } = await complete(connection, {
    system: "You are being tested. Use the tool.",
    messages: [{ role: "user", content: "Call report_ready with ready set to true." }],
    tools: {
      report_ready: { description: "Reports that you are ready.", inputSchema: z.object({ ready: z.boolean() }) },
    },
    signal,
  });
  return { callsTools: calls.length > 0 };
}
