import { useRef, useState } from "react";
import { Notice } from "@/components/ui/Notice";
import { Progress } from "@/components/ui/Progress";
import { toFailed } from "@/lib/results/failure";

export interface Outcome {
  tone: "success" | "warning" | "error";
  text: string;
}

/** Runs a button's work in place of any that is still running. `status` shows that it runs, then how it went. */
export function useAttempt(busyLabel: string) {
  const [state, setState] = useState<Outcome | "busy">();
  const running = useRef<AbortController>(undefined);

  function reset() {
    running.current?.abort();
    setState(undefined);
  }

  async function attempt(work: (signal: AbortSignal) => Promise<Outcome>) {
    reset();
    running.current = new AbortController();
    const { signal } = running.current;
    setState("busy");
    const outcome = await work(signal).catch((error): Outcome => ({ tone: "error", text: toFailed(error).text }));
    if (!signal.aborted) setState(outcome);
  }

  const status =
    state === "busy" ? <Progress label={busyLabel} /> : state && <Notice tone={state.tone}>{state.text}</Notice>;
  return { attempt, reset, status };
}
