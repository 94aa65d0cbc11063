import { describe, expect, it } from "vitest";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import { webhookConfiguration, webhookGap } from "../../../capabilities/webhook/configuration";
import {
  needsRenewal,
  secretData,
  toServe,
  usableCertificates,
} from "../../../capabilities/webhook/renewal";

describe("a webhook configuration", () => {
  const [hook, keeper] = webhookConfiguration("waitrequest", {}).webhooks;
  const rules = change => ({ rules: [{ ...hook.rules[0], ...change }] });

  it.each([
    [{ namespaceSelector: {}, objectSelector: {} }, undefined],
    [{ matchConditions: undefined, ...rules({ operations: ["*"] }) }, undefined],
    [{ name: "other" }, "has no webhook validate.waitrequest.dev"],
    [{ failurePolicy: "Ignore" }, "does not fail closed"],
    [{ namespaceSelector: { matchLabels: { a: "b" } } }, "is narrowed by its namespaceSelector"],
    [{ objectSelector: { matchLabels: { a: "b" } } }, "is narrowed by its objectSelector"],
    [{ matchConditions: [{ expression: "false" }] }, "is narrowed by its matchConditions"],
    [rules({ operations: ["CREATE"] }), "does not cover UPDATE"],
    [rules({ resources: ["pods"] }), "does not cover CREATE"],
    [rules({ scope: "Cluster" }), "does not cover CREATE"],
  ])("with %j: %s", (change, gap) => {
    expect(webhookGap({ webhooks: [{ ...hook, ...change }, keeper] })).toBe(gap);
  });

  it("must keep the author's record too", () => {
    expect(webhookGap({ webhooks: [hook] })).toBe("has no webhook keep-author.waitrequest.dev");
  });
});

describe("certificates", async () => {
  const HOUR = 3_600_000;
  const [fresh, old] = await Promise.all(
    [3, 1].map(hours => issueCertificate("hook.svc", hours * HOUR)),
  );
  const usable = (pairs, host = "hook.svc", now = Date.now()) =>
    usableCertificates({ data: secretData(pairs) }, host, now);

  it("are unusable when expired, damaged, mismatched or for another host", () => {
    expect(usable([fresh, old])).toHaveLength(2);
    expect(usable([fresh, old], "hook.svc", Date.now() + 2 * HOUR)).toMatchObject([fresh]);
    expect(
      usable([
        { ...fresh, cert: "damaged" },
        { ...fresh, key: old.key },
      ]),
    ).toEqual([]);
    expect(usable([fresh], "other.svc")).toEqual([]);
  });

  it("are renewed in the last third of the lifetime", () => {
    const renews = pairs => needsRenewal(usable(pairs), 6 * HOUR, Date.now());
    expect([[], [old], [fresh, old]].map(renews)).toEqual([true, true, false]);
  });

  it("are served only once the API server has had time to trust them", () => {
    const served = (since, now) => toServe(usable([fresh, old]), new Map(since), now).cert;
    expect(served([[old.cert, 0]], 60_000)).toBe(old.cert);
    expect(
      served(
        [
          [old.cert, 0],
          [fresh.cert, 0],
        ],
        1000,
      ),
    ).toBe(old.cert);
    expect(
      served(
        [
          [old.cert, 0],
          [fresh.cert, 0],
        ],
        5000,
      ),
    ).toBe(fresh.cert);
  });
});
