import { expect, it } from "vitest";
import { jobFrom, jobName, TARGET_LABEL } from "../../../capabilities/targets/job/manifest";
import { endedBeforeDeletion, resultOfRemoved } from "../../../capabilities/targets/job/removed";
import { superfluous } from "../../../capabilities/targets/job/superfluous";

it.each(["a", "a".repeat(52), `${"a".repeat(39)}.b`, `${"a".repeat(38)}--b`])(
  "makes a name from %s that can be a host name, with room for an index",
  name => expect(jobName(name, [1])).toMatch(/^a{1,40}-[0-9a-f]{10}$/),
);

const OWN = { name: "WAITREQUEST_RELEASE", value: "dev" };
const OTHER = { name: "URL", value: "/$(WAITREQUEST_RELEASE)" };

function made(env: object[], release?: string) {
  const metadata = { name: "smoke", uid: "u", labels: { "app.kubernetes.io/instance": "shop" } };
  const jobTemplate = {
    metadata: { labels: { team: "a" }, annotations: { note: "b" } },
    spec: { template: { spec: { containers: [{ env }] } } },
  };
  return jobFrom({ metadata, spec: { jobTemplate } }, { name: "n", release, lasting: false });
}

it.each([
  [[OTHER, OWN], "$(A)", [{ ...OWN, value: "$$(A)" }, OTHER]],
  [[OTHER, OWN], undefined, [OTHER, OWN]],
  [[], undefined, [{ ...OWN, value: "" }]],
])("gives the variables %j the release %s", (env, release, expected) => {
  expect(made(env, release).spec.template.spec.containers).toEqual([{ env: expected }]);
});

it("takes the template's labels and annotations, and not the CronJob's", () => {
  const { labels, annotations } = made([]).metadata;
  expect(labels).toEqual({ team: "a" });
  expect(annotations).toEqual({ note: "b", "cronjob.kubernetes.io/instantiate": "manual" });
});

const event = (reason: string, uid = "u") => ({ reason, involvedObject: { name: "j", uid } });
const killing = (name: string, list = "containers", message = "Stopping container test") => ({
  reason: "Killing",
  message,
  involvedObject: { name, uid: "p", fieldPath: `spec.${list}{test}` },
});
const COMPLETED = event("Completed");

it.each([
  [undefined, [], 60_000, undefined],
  [undefined, [], 3_600_000, "Failed Removed"],
  [undefined, [event("SuccessfulCreate")], 0, "Failed Deleted"],
  [undefined, [event("Completed")], 0, "Met CleanedUp"],
  ["u", [event("DeadlineExceeded")], 0, "Failed DeadlineExceeded"],
  ["u", [event("Completed", "another")], 0, "Failed Deleted"],
  ["u", [COMPLETED, killing("j-x2k4q")], 0, "Failed Removed"],
  [undefined, [COMPLETED, killing("j-0-x2k4q")], 0, "Failed Removed"],
  ["u", [COMPLETED, killing("job-x2k4q")], 0, "Met CleanedUp"],
  ["u", [COMPLETED, killing("j-x2k4q", "initContainers")], 0, "Met CleanedUp"],
  [
    "u",
    [COMPLETED, killing("j-x2k4q", "containers", "Container test failed liveness probe")],
    0,
    "Met CleanedUp",
  ],
])("judges an absent Job with UID %s by %j, unseen for %d ms", (uid, events, unseen, expected) => {
  const result = resultOfRemoved({ job: "j", at: 0, uid }, events, unseen);
  expect(result && `${result.state} ${result.reason}`).toBe(expected);
});

it.each([
  ["Complete", 4, undefined, true],
  ["Complete", 5, 0, true],
  ["Complete", 5, undefined, false],
  ["Complete", 5, 60, false],
  ["Complete", 6, 0, false],
  ["Complete", undefined, 0, false],
  ["FailureTarget", undefined, undefined, true],
  ["SuccessCriteriaMet", undefined, 0, false],
])(
  "a Job deleted at second 5, %s at %s, with TTL %s, ended by itself: %s",
  (type, second, ttl, expected) => {
    const job = {
      metadata: { deletionTimestamp: "2026-01-01T00:00:05Z" },
      spec: { ttlSecondsAfterFinished: ttl },
      status: {
        conditions: [{ type, status: "True" }],
        completionTime: second && `2026-01-01T00:00:0${second}Z`,
      },
    };
    expect(endedBeforeDeletion(job)).toBe(expected);
  },
);

it.each([
  [true, ["a", "c", "f"]],
  [false, ["a", "c", "f", "g"]],
])(
  "keeps each target's latest failure and success, and the Job of a run that is open (%s)",
  (isOpen, gone) => {
    const ends = { a: "Failed", b: "FailureTarget", c: "Complete", d: "Complete", e: "Complete" };
    const jobs = [..."abcdefg"].map((name, index) => ({
      metadata: {
        name,
        creationTimestamp: `${index}`,
        labels: { [TARGET_LABEL]: name === "e" ? "1" : "0" },
      },
      status: { conditions: [{ type: ends[name] ?? "Suspended", status: "True" }] },
    }));
    expect(
      superfluous(jobs, ["g"], isOpen)
        .map(({ metadata }) => metadata.name)
        .sort(),
    ).toEqual(gone);
  },
);
