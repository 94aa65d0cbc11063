import { expect, it } from "vitest";
import { measure, ObjectSet, Store } from "../../../capabilities/kube/informer/store";
import { Tenant } from "../../../capabilities/kube/tenant";

const MiB = 2 ** 20;
const newPool = () => ({ total: 100 * MiB, perTenant: 40 * MiB, held: 0 });

it("refuses what is over a tenant's limit, charges nothing for it, and has room after a release", () => {
  const throttled = [];
  const tenant = new Tenant(newPool(), budget => throttled.push(budget));
  expect(tenant.take(30 * MiB, "it needs")).toBeUndefined();
  expect(tenant.take(11 * MiB, "it needs")).toMatchObject({
    reason: "TooLarge",
    message: expect.stringMatching(/^it needs at least 8 MiB, .* 40 MiB .*--namespace-memory/),
  });
  expect([tenant.held, throttled]).toEqual([30 * MiB, ["memory"]]);
  tenant.add(-MiB);
  expect(tenant.take(11 * MiB, "it needs")).toBeUndefined();
});

it("keeps room for a small tenant when large ones have taken all that they can", () => {
  const pool = newPool();
  for (const large of [1, 2, 3, 4].map(() => new Tenant(pool))) while (!large.take(2 * MiB, ""));
  expect(pool.held).toBe(90 * MiB);
  const small = new Tenant(pool);
  expect(small.take(MiB / 2, "")).toBeUndefined();
  expect(small.take(MiB, "").message).toMatch(/100 MiB .*--cache-memory/);
});

it("does not let what is forced on one tenant shut the others out", () => {
  const pool = newPool();
  const flooded = new Tenant(pool);
  flooded.add(500 * MiB);
  expect(new Tenant(pool).take(30 * MiB, "")).toBeUndefined();
  flooded.add(-500 * MiB);
  expect(pool.held).toBe(30 * MiB);
});

it("keeps one copy of what a list and a watch brought, unless the same version has other content", () => {
  const store = new Store(new Tenant());
  const type = { apiVersion: "v1", kind: "ConfigMap" };
  const rest = data => ({ metadata: { name: "a", uid: "u", resourceVersion: "1" }, data });
  const sets = [{ ...type, ...rest("x") }, { ...rest("x"), ...type }, rest("y")].map(object => {
    const set = new ObjectSet(store);
    set.set("a", measure(object));
    return set;
  });
  const [watched, listed, other] = sets.map(set => set.objects.get("a"));
  expect(listed).toBe(watched);
  expect(other.data).toBe("y");
  for (const set of sets) set.clear();
  expect([store.tenant.held, store.copies.size]).toEqual([0, 0]);
});
