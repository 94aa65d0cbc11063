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
