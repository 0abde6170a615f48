import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: { include: ["tests/unit/**/*.test.{ts,tsx}"], setupFiles: ["tests/support/seed.ts"], testTimeout: 120_000 },
});
