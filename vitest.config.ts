import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Cluster tests mostly wait, so more files than cores can run at once.
    minWorkers: 1,
    maxWorkers: 3,
    projects: [
      { test: { name: "unit", include: ["test/unit/**/*.test.ts"], testTimeout: 30_000 } },
      {
        test: {
          name: "cluster",
          include: ["test/cluster/**/*.test.ts"],
          globalSetup: "test/harness/global-setup.ts",
          maxConcurrency: 8,
          testTimeout: 120_000,
          hookTimeout: 180_000,
        },
      },
    ],
  },
});
