import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/download-models.ts",
    setupFiles: "test/support/own-cache.ts",
    // By default one core is left idle, which on two cores is half of them.
    maxWorkers: Math.min(4, availableParallelism()),
    // Real models run in the tests, several at once and perhaps on two cores.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
