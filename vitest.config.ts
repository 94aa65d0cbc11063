import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/harness/longest-first";

// The control planes are Go programs, which use less CPU if they collect garbage less often.
process.env.GOGC ??= "400";
process.env.GOMEMLIMIT ??= "1500MiB";

// Set by test/harness/node.sh, without which the tests in test/node have no cluster.
const onNode = Boolean(process.env.TEST_NODE_DIR);

const onCluster = {
  globalSetup: "test/harness/install-kubernetes.ts",
  maxConcurrency: 8,
  // These only stop a test that hangs. Each wait within a test has a shorter limit of its own.
  testTimeout: 240_000,
  hookTimeout: 300_000,
};

export default defineConfig({
  test: {
    globalSetup: "test/harness/global-setup.ts",
    minWorkers: 1,
    // Many files sleep through real timers. On two cores, more than four would miss them.
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
    // There is one node, and a file may kill its kubelet.
    fileParallelism: !onNode,
    projects: onNode
      ? [{ test: { name: "node", include: ["test/node/**/*.test.ts"], ...onCluster } }]
      : [
          {
            test: {
              name: "unit",
              include: ["test/unit/**/*.test.ts"],
              setupFiles: "test/harness/yield-between-tests.ts",
              testTimeout: 60_000,
              hookTimeout: 120_000,
              expect: { poll: { timeout: 30_000 } },
            },
          },
          {
            test: {
              name: "simulation",
              include: ["test/simulation/**/*.test.ts"],
              env: { LOG_LEVEL: "silent" },
              testTimeout: 120_000,
            },
          },
          {
            test: {
              name: "cluster",
              include: ["test/{cluster,gitops}/**/*.test.ts"],
              ...onCluster,
            },
          },
        ],
  },
});
