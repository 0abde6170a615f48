import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { build } from "esbuild";
import type { Shape } from "@/lib/opencut/page/shapes";

const VERSIONS: Record<Shape, number> = { flat: 25, params: 31 };

/** Serves the stand-in editor on a free loopback port. `/blank` is a page with no editor in it. */
export async function startStandIn(shape: Shape): Promise<{ url: string; close(): void }> {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "app.tsx")],
    alias: { "@": join(import.meta.dirname, "../../..") },
    define: { "process.env.NODE_ENV": '"production"' },
    jsx: "automatic",
    bundle: true,
    write: false,
  });
  const server = createServer(({ url }, response) => {
    const isScript = url === "/app.js";
    const script = url === "/blank" ? "" : '<script defer src="/app.js"></script>';
    response.setHeader("content-type", `text/${isScript ? "javascript" : "html"}; charset=utf-8`);
    response.end(
      isScript ? outputFiles[0]?.contents : `<!doctype html><html data-version="${VERSIONS[shape]}">${script}`,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close: () => void server.close() };
}
