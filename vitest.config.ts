import { defineConfig } from "vitest/config";
import { LongestFirst } from "./test/harness/longest-first";
import { MOST_FILES } from "./test/harness/turns";

// The control planes are Go programs, which use less CPU if they collect garbage less often.
process.env.GOGC ??= "400";
process.env.GOMEMLIMIT ??= "1500MiB";

// Set by test/harness/node.sh, without which the tests in test/node have no cluster.
const onNode = Boolean(process.env.TEST_NODE_DIR);

const TAKE_TURN = "test/harness/take-turn.ts";

const onCluster = {
  globalSetup: "test/harness/install-kubernetes.ts",
  setupFiles: TAKE_TURN,
  maxConcurrency: 8,
  testTimeout: 120_000,
  hookTimeout: 180_000,
};

export default defineConfig({
  test: {
    globalSetup: "test/harness/global-setup.ts",
    minWorkers: 1,
    // A worker waits for its turn before it loads a file.
    maxWorkers: MOST_FILES,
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
              setupFiles: [TAKE_TURN, "test/harness/yield-between-tests.ts"],
              testTimeout: 30_000,
            },
          },
          {
            test: {
              name: "simulation",
              include: ["test/simulation/**/*.test.ts"],
              setupFiles: TAKE_TURN,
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
