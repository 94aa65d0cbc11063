// The informers against a client whose lists and events the test decides.
import { PassThrough } from "node:stream";
import { expect, it, onTestFinished } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { InformerFactory } from "../../../capabilities/kube/informer/factory";
import { Tenant } from "../../../capabilities/kube/tenant";

const MAPS = { resource: { group: "", version: "v1", plural: "configmaps" } };

it("takes an event that a list has overtaken for a gap, after an etcd restore too", async () => {
  let [resourceVersion, events] = ["900", undefined];
  const client = {
    call: async () => ({ metadata: { resourceVersion }, items: [] }),
    stream: async (_, signal) => (events = new PassThrough({ signal })),
  };
  const informers = new InformerFactory({ client, clock: systemClock }, new Tenant());
  onTestFinished(() => informers.close());
  const updates = [];
  const subscription = informers.subscribe(MAPS, { name: "a" }, update => updates.push(update));
  for (resourceVersion of ["900", "100", "110"]) await subscription.read();

  await expect.poll(() => events.destroyed).toBe(false);
  const object = { metadata: { name: "a", uid: "a", resourceVersion: "105" } };
  events.write(`${JSON.stringify({ type: "ADDED", object })}\n`);
  await expect.poll(() => updates.at(-1)).toMatchObject({ gap: true, changes: [{ late: true }] });
});

it("refuses a list that does not fit, even if an object names its owner twice", async () => {
  const owned = (name, ...owners) => ({
    metadata: { name, uid: name, ownerReferences: owners.map(name => ({ name, uid: "u" })) },
    data: { text: "x".repeat(600_000) },
  });
  const client = { call: async () => ({ items: [owned("a", "one"), owned("b", "one", "two")] }) };
  const tenant = new Tenant({ total: Infinity, perTenant: 2 ** 20, held: 0 });
  const informers = new InformerFactory({ client, clock: systemClock }, tenant);
  const subscription = informers.subscribe(MAPS, { owner: "u" }, () => undefined);
  await expect(subscription.read()).rejects.toMatchObject({ reason: "TooLarge" });
  expect(subscription.hasRead).toBe(false);
  subscription.close();
  expect(tenant.held).toBe(0);
});
