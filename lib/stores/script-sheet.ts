import { create } from "zustand";
import type { OpenProject } from "./open-project";

/** The form that imports a script, while it is open: for which project, and for which recording at first. */
export const useScriptSheet = create<{ request?: { project: string; assetId?: string } }>(() => ({}));

export const openScriptSheet = ({ key }: OpenProject, assetId?: string): void =>
  useScriptSheet.setState(({ request }) => ({
    // A form that is open keeps what has been typed into it.
    request: request?.project === key ? request : { project: key, assetId },
  }));

export const closeScriptSheet = (): void => useScriptSheet.setState({ request: undefined });
