import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Contender } from "./contender";

/** faster-whisper, int8, batched and greedy, with word times. Without a folder of converted models it downloads its own. */
export function startNativePeer(python: string, model: string, folder?: string): Contender {
  const script = join(import.meta.dirname, "faster_whisper_peer.py");
  const child = spawn(python, [script, folder ? join(folder, model) : model.replace("whisper-", "")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  let peak = 0;
  return {
    async transcribe({ path, language }) {
      child.stdin.write(`${JSON.stringify({ path, language })}\n`);
      const { value, done } = await answers.next();
      if (done) throw new Error("faster-whisper ended without an answer.");
      const { text, megabytes } = JSON.parse(value);
      peak = megabytes;
      return text;
    },
    peakMegabytes: () => peak,
    async close() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}
