import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Runs ffmpeg in a folder. The arguments are split at spaces. */
export async function ffmpeg(folder: string, command: string): Promise<Buffer> {
  const args = ["-v", "error", "-y", ...command.split(" ")];
  const options = { cwd: folder, encoding: "buffer", maxBuffer: 2 ** 28 } as const;
  return (await promisify(execFile)(process.env.FFMPEG_PATH ?? "ffmpeg", args, options)).stdout;
}
