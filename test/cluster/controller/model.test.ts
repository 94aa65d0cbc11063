// Random edits against a simple model. Each round changes one thing in each of many namespaces,
// so the model's answer does not depend on timing, however the operator is killed meanwhile.
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  createRequest,
  eventually,
  privateCluster,
  ref,
  sceneOn,
  startOperator,
} from "../../harness";

const SEED = Number(process.env.SEED ?? 7);
const NAMESPACES = 16;
const ROUNDS = 30;
const FLAGS = ["a", "b"];
const STATES = { up: "Met", broken: "Failed", down: "Pending", absent: "Pending" };

const cluster = await privateCluster();
const { api } = cluster;

const rules = fc.record({
  require: fc.constantFrom("All", "Any", "InOrder"),
  mode: fc.constantFrom("Once", "Once", "Continuous"),
});
const step = fc.oneof(
  {
    weight: 6,
    arbitrary: fc.record({
      flag: fc.constantFrom(...FLAGS),
      to: fc.constantFrom("up", "up", ...Object.keys(STATES)),
    }),
  },
  { weight: 2, arbitrary: fc.record({ rules }) },
  {
    weight: 2,
    arbitrary: fc.constantFrom({ toggleCancel: true }, { remove: true }, { recreate: true }),
  },
);
const round = fc.record({
  steps: fc.array(step, { minLength: NAMESPACES, maxLength: NAMESPACES }),
  restart: fc.constantFrom(
    "kill during",
    "kill before",
    "stop during",
    ...Array(12).fill(undefined),
  ),
});

/** Moves the modelled request on, given the flags as they now are. */
function advance({ flags, request }) {
  const final = request?.mode === "Once" && ["Succeeded", "Failed"].includes(request.phase);
  if (!request || final) return;
  if (request.cancel) return void (request.phase = "Cancelled");
  let states = FLAGS.map(flag => STATES[flags[flag]]);
  if (request.require === "InOrder") {
    const stays =
      request.mode === "Once" && request.phase === "Waiting" && request.states[0] === "Met";
    states = stays || states[0] === "Met" ? ["Met", states[1]] : [states[0], "Pending"];
  }
  const [decisive, unanimous] = request.require === "Any" ? ["Met", "Failed"] : ["Failed", "Met"];
  const all = states.every(state => state === unanimous) && unanimous;
  const outcome = states.includes(decisive) ? decisive : all;
  Object.assign(request, {
    states,
    phase: { Met: "Succeeded", Failed: "Failed" }[outcome] ?? "Waiting",
  });
}

async function lane() {
  const { namespace, core } = await sceneOn(cluster);
  const model = { flags: { a: "absent", b: "absent" }, request: undefined };
  const self = ref("waitrequest.dev/v1alpha1", "WaitRequest", { namespace, name: "wait" });
  const targets = FLAGS.map(name => ({
    resource: {
      kind: "cm",
      name,
      for: "jsonpath={.data.state}=up",
      failOn: ["jsonpath={.data.state}=broken"],
    },
  }));
  let runs = 0;
  async function create(spec = { require: "All", mode: "Once" }) {
    await createRequest(api, namespace, { targets, ...spec }, { name: "wait" });
    model.request = { ...spec };
  }
  async function apply({ flag, to, rules, toggleCancel, recreate }) {
    if (flag) {
      if (to !== "absent") await api.apply(core("ConfigMap", flag, { data: { state: to } }));
      else if (model.flags[flag] !== "absent") await api.delete(core("ConfigMap", flag));
      model.flags[flag] = to;
    } else if (!model.request) await create(rules);
    else if (rules) {
      await api.patch(self, { spec: { ...rules, runId: String(++runs) } });
      model.request = { ...rules, cancel: model.request.cancel };
    } else if (toggleCancel) {
      await api.patch(self, { spec: { cancel: (model.request.cancel = !model.request.cancel) } });
    } else {
      await api.delete(self);
      model.request = undefined;
      if (recreate) await create();
    }
    advance(model);
  }
  async function agrees() {
    if (!model.request) return;
    const { metadata, status } = await api.get(self);
    const { phase, states } = model.request;
    const targets = phase === "Waiting" && { targets: states.map(state => ({ state })) };
    expect(status, JSON.stringify(model)).toMatchObject({
      observedGeneration: metadata.generation,
      phase,
      ...targets,
    });
    return phase;
  }
  await create();
  advance(model);
  return { apply, agrees };
}

test(
  "every verdict agrees with the model, through edits, deletions and restarts",
  { timeout: 300_000 },
  async () => {
    // Without the webhook, so that specs can be edited while the operator is down.
    const start = () => startOperator(cluster, { args: ["--trust-all-authors"] });
    let operator = await start();
    const history = new Map();
    const watch = await api.watch(
      ref("waitrequest.dev/v1alpha1", "WaitRequest"),
      ({ object: { metadata, spec, status } }) => {
        if (spec.mode !== "Once" || status.observedGeneration !== metadata.generation) return;
        const run = `${metadata.uid} ${metadata.generation}`;
        history.set(run, [...(history.get(run) ?? []), status]);
      },
    );
    const lanes = await Promise.all(Array.from({ length: NAMESPACES }, lane));
    const agree = () => Promise.all(lanes.map(each => eventually(each.agrees)));
    const seen = new Set(await agree());

    for (const { steps, restart } of fc.sample(round, {
      seed: SEED,
      numRuns: ROUNDS,
      unbiased: true,
    })) {
      if (restart === "kill before") await operator.kill();
      await Promise.all(lanes.map((each, index) => each.apply(steps[index])));
      if (restart) {
        await (restart === "stop during" ? operator.stop() : operator.kill());
        operator = await start();
      }
      for (const fact of [restart, ...(await agree())]) seen.add(fact);
    }

    watch.stop();
    expect(await watch.ended).toBeUndefined();
    for (const statuses of history.values()) {
      const verdicts = statuses.slice(statuses.findIndex(({ phase }) => phase !== "Waiting"));
      expect(new Set(verdicts.map(({ cacheID }) => cacheID)).size).toBe(1);
      expect(new Set(statuses.map(({ deadline }) => deadline)).size).toBe(1);
    }
    const covered = [
      "Waiting",
      "Succeeded",
      "Failed",
      "Cancelled",
      "kill during",
      "kill before",
      "stop during",
    ];
    if (!process.env.SEED) expect([...seen]).toEqual(expect.arrayContaining(covered));
  },
);
