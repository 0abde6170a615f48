import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";

export const SERVER_CACHE = join(import.meta.dirname, "../../.cache/servers");

/** The path of a program from conda-forge, installed on first use. `spec` is such as "whisper.cpp=1.8.3". */
export async function condaProgram(spec: string, program: string): Promise<string> {
  const prefix = join(SERVER_CACHE, spec.replace(/[^\w.]+/g, "-"));
  const path = join(prefix, "bin", program);
  if (existsSync(path)) return path;
  const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", spec];
  await promisify(execFile)("micromamba", args).catch((error) => {
    throw error.code === "ENOENT" ? new Error("These tests need micromamba: https://mamba.readthedocs.io") : error;
  });
  return path;
}

/** Starts whisper.cpp's or llama.cpp's server on a free loopback port, and waits until it has loaded its model. */
export async function startServer(program: string, args: string[]): Promise<{ url: string; close(): void }> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");

  const child = spawn(program, [...args, "--host", "127.0.0.1", "--port", String(port)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (text) => {
    log = (log + text).slice(-4000);
  });
  const close = () => void child.kill("SIGKILL");
  process.once("exit", close);

  const url = `http://127.0.0.1:${port}`;
  const hasExited = () => child.exitCode !== null || child.signalCode !== null;
  const isReady = async () => (await fetch(`${url}/health`).catch(() => undefined))?.ok === true;
  await expect.poll(async () => hasExited() || isReady(), { timeout: 120_000 }).toBe(true);
  if (hasExited()) throw new Error(`${program} stopped:\n${log}`);
  return { url, close };
}
