import { z } from "zod";
import { explainFault } from "./faults";
import { guardedFetch } from "./guarded-fetch";
import { ANTHROPIC_BROWSER_HEADER, PRESETS } from "./presets";
import type { Connection } from "./settings";

const idList = z
  .object({ data: z.array(z.object({ id: z.string(), supported_parameters: z.array(z.string()).optional() })) })
  // OpenRouter says which of its models can call tools.
  .transform(({ data }) => data.filter((model) => model.supported_parameters?.includes("tools") ?? true))
  .transform((models) => models.map(({ id }) => id));

const geminiList = z
  .object({ models: z.array(z.object({ name: z.string(), supportedGenerationMethods: z.array(z.string()) })) })
  .transform(({ models }) => models.filter((model) => model.supportedGenerationMethods.includes("generateContent")))
  .transform((models) => models.map(({ name }) => name.replace(/^models\//, "")));

function listingFor({ provider, key }: Connection): {
  query: string;
  headers: HeadersInit;
  schema: z.ZodType<string[]>;
} {
  switch (PRESETS[provider].protocol) {
    case "anthropic": {
      const headers = { "x-api-key": key, "anthropic-version": "2023-06-01", ...ANTHROPIC_BROWSER_HEADER };
      return { query: "?limit=1000", headers, schema: idList };
    }
    case "gemini":
      return { query: "?pageSize=1000", headers: { "x-goog-api-key": key }, schema: geminiList };
    case "openai":
      return { query: "", headers: key ? { authorization: `Bearer ${key}` } : {}, schema: idList };
  }
}

export async function listModels(connection: Connection, signal: AbortSignal): Promise<string[]> {
  const { query, headers, schema } = listingFor(connection);
  const explain = (fault: unknown) => new Error(explainFault(fault, connection));
  const response = await guardedFetch(`${connection.address}/models${query}`, { headers, signal }).catch((error) => {
    throw explain(error);
  });
  if (!response.ok) throw explain({ statusCode: response.status, responseBody: await response.text() });
  const models = schema.safeParse(await response.json().catch(() => undefined)).data;
  if (!models) throw new Error("That address gave no list of models. Check it, or type the model's name.");
  return models.toSorted();
}
