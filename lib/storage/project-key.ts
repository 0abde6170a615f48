import { z } from "zod";

export const projectKeySchema = z.object({ origin: z.string(), projectId: z.string() });
/** Which project stored data belongs to. A `ProjectContext` is one. */
export type ProjectKey = z.infer<typeof projectKeySchema>;

export const sourceSchema = projectKeySchema.extend({ assetId: z.string() });
/** Which recording stored data belongs to. */
export type Source = z.infer<typeof sourceSchema>;

export const sourceOf = ({ origin, projectId }: ProjectKey, assetId: string): Source => ({
  origin,
  projectId,
  assetId,
});

export function sameProject(a: ProjectKey, b: ProjectKey): boolean {
  return a.origin === b.origin && a.projectId === b.projectId;
}
