import { afterAll, describe, expect, it, vi } from "vitest";
import { dns } from "../../../../capabilities/targets/dns";
import { grpc } from "../../../../capabilities/targets/grpc";
import { http } from "../../../../capabilities/targets/http";
import { tcp } from "../../../../capabilities/targets/tcp";
import type { LookScope, PolledType } from "../../../../capabilities/targets/target";
import { eventually } from "../../../harness/eventually";
import { dnsServer, grpcServer, httpServer, stopServers, tcpServer } from "./servers";

const names = await dnsServer();
vi.stubEnv("WAITREQUEST_DNS_SERVERS", names.address);
afterAll(stopServers);

async function look<Spec, Seen>(
  type: PolledType<Spec, Seen>,
  spec: NoInfer<Spec>,
  signal = new AbortController().signal,
) {
  // Only headersSecret and caConfigMap need a cluster, and the cluster tests cover them.
  const scope = { namespace: "shop", allowLoopback: true, signal } as LookScope;
  const { state, message } = type.judge(spec, await type.observe(spec, scope));
  return `${state}: ${message}`;
}

describe("http", () => {
  const up = '{"status":"UP","token":"hush"}';

  it.each([
    [204, "", {}, "Met: HTTP 204"],
    [500, up, { bodyContains: "UP" }, "Pending: HTTP 500, not 2xx"],
    [200, "", { status: [401, 403] }, "Pending: HTTP 200, not 401 or 403"],
    [302, "", { status: [302] }, "Met: HTTP 302"],
    [503, "", { status: [503] }, "Met: HTTP 503"],
    [200, up, { bodyContains: "DOWN" }, 'Pending: HTTP 200, but the body lacks "DOWN"'],
    [200, up, { bodyContains: "UP", cel: "self.status == 'UP'" }, "Met: HTTP 200"],
    [200, "[1]", { cel: "size(self) > 1" }, 'Pending: HTTP 200, but cel "size(self) > 1" is false'],
    [200, "<hush>", { cel: "true" }, "Pending: HTTP 200, but the body is not JSON"],
    [
      200,
      up,
      { cel: "int(self.token) > 1" },
      "Pending: HTTP 200, but cel has no answer: a value does not suit its use",
    ],
  ])("judges %i %s against %j", async (status, body, spec, verdict) => {
    const { url } = await httpServer((_, reply) =>
      reply.writeHead(status, { location: "/", "retry-after": "7" }).end(body),
    );
    expect(await look(http, { url, ...spec })).toBe(verdict);
  });

  it.each([429, 503])("passes on the Retry-After of a %i", async status => {
    const { url } = await httpServer((_, reply) =>
      reply.writeHead(status, { "retry-after": "7" }).end(),
    );
    await expect(look(http, { url })).rejects.toMatchObject({ retryAfter: 7000 });
  });

  it("reads no more of an endless body than it needs", async () => {
    const { url, open } = await httpServer((_, reply) => {
      reply.write("rea");
      reply.write("dy");
    });
    expect(await look(http, { url })).toBe("Met: HTTP 200");
    expect(await look(http, { url, bodyContains: "ready" })).toBe("Met: HTTP 200");
    await eventually(() => open.size === 0);
  });
});

describe("tcp", () => {
  it.each(["db", "db.shop", "db.shop.svc", "localhost"])(
    "reaches %s until it stops",
    async host => {
      names.zone.set("db.shop.svc.cluster.local", { A: ["127.0.0.1"] });
      const server = await tcpServer();
      expect(await look(tcp, { address: `${host}:${server.port}` })).toMatch(/^Met/);
      await eventually(() => server.all.length === 1 && server.open.size === 0);
      await server.stop();
      expect(await look(tcp, { address: server.address })).toBe("Pending: connection refused");
    },
  );

  it("is Pending for a name that does not resolve yet", async () => {
    expect(await look(tcp, { address: "later:80" })).toBe("Pending: the name does not resolve");
  });
});

describe("dns", () => {
  names.zone.set("all.test", {
    A: ["192.0.2.12"],
    AAAA: ["2001:db8::1"],
    MX: ["mail.test"],
    NS: ["ns.test"],
    SRV: ["db.test:5432"],
    TXT: ["proof=Abc"],
  });
  names.zone.set("alias.test", { CNAME: ["lb.test"] });

  it.each([
    [{}, "Met"],
    [{ name: "none.test" }, "Pending"],
    [{ contains: "192.0.2.12" }, "Met"],
    [{ contains: "192.0.2.1" }, "Pending"],
    [{ type: "AAAA", contains: "2001:DB8:0::1" }, "Met"],
    [{ type: "CNAME" }, "Pending"],
    [{ name: "alias.test", type: "CNAME", contains: "LB.test." }, "Met"],
    [{ type: "MX", contains: "mail.test" }, "Met"],
    [{ type: "NS", contains: "ns.test" }, "Met"],
    [{ type: "SRV", contains: "db.test" }, "Met"],
    [{ type: "SRV", contains: "db.test:5432" }, "Met"],
    [{ type: "SRV", contains: "db.test:543" }, "Pending"],
    [{ type: "TXT", contains: "proof=Abc" }, "Met"],
    [{ type: "TXT", contains: "proof=abc" }, "Pending"],
  ] as const)("judges %j as %s", async (spec, state) => {
    expect(await look(dns, { name: "all.test", ...spec })).toMatch(new RegExp(`^${state}`));
  });

  it.each([
    ["MX", ["."], "Pending"],
    ["SRV", [".:0"], "Pending"],
    ["SRV", [".:5432"], "Pending"],
    ["SRV", [".:0", "db.test:5432"], "Met"],
    ["A", ["0.0.0.0"], "Pending"],
    ["AAAA", ["::"], "Pending"],
    ["AAAA", ["::1"], "Met"],
  ])("D12: judges the %s records %j as %s", async (type, records, state) => {
    names.zone.set("null.test", { [type]: records });
    expect(await look(dns, { name: "null.test", type })).toMatch(new RegExp(`^${state}`));
  });

  it("tells a failing server from a missing name", async () => {
    names.zone.set("broken.test", { A: "fail" });
    await expect(look(dns, { name: "broken.test" })).rejects.toMatchObject({ reason: "DNSFailed" });
  });

  it("answers while 50 other lookups hang, and ends those on abort", async () => {
    names.zone.set("hang.test", { A: "hang" });
    const controls = Array.from({ length: 50 }, () => new AbortController());
    const hanging = controls.map(({ signal }) =>
      look(dns, { name: "hang.test.", type: "A" }, signal).catch(error => error.reason),
    );
    await eventually(() => names.asked.filter(name => name === "hang.test").length >= 50);
    expect(await look(dns, { name: "all.test" })).toBe("Met: resolves");
    controls.forEach(control => control.abort());
    expect(new Set(await Promise.all(hanging))).toEqual(new Set(["LookTimedOut"]));
  });
});

describe("grpc", () => {
  const long = "s".repeat(200);

  it.each([
    [undefined, "Met: SERVING"],
    [long, "Met: SERVING"],
    ["down", "Pending: NOT_SERVING"],
    ["unsure", "Pending: UNKNOWN"],
    ["absent", "Pending: the health check does not know the service"],
  ])("judges service %#", async (service, verdict) => {
    const { address } = await grpcServer({
      "": "SERVING",
      [long]: "SERVING",
      down: "NOT_SERVING",
      unsure: "UNKNOWN",
    });
    expect(await look(grpc, { address, service })).toBe(verdict);
  });

  it("says when the server has no health check", async () => {
    const { address } = await grpcServer();
    expect(await look(grpc, { address })).toContain("does not offer grpc.health.v1.Health");
  });

  it("does not take a web server or a closed connection for gRPC", async () => {
    const servers = [await httpServer((_, reply) => reply.end()), await tcpServer(s => s.end())];
    for (const { address } of servers) {
      await expect(look(grpc, { address })).rejects.toMatchObject({ reason: "BadReply" });
    }
  });

  it("closes a hanging call on abort", async () => {
    const { address, open, all } = await tcpServer();
    const control = new AbortController();
    const call = look(grpc, { address }, control.signal).catch(error => error.reason);
    await eventually(() => Boolean(all[0]?.bytesRead));
    control.abort();
    expect(await call).toBe("LookTimedOut");
    await eventually(() => open.size === 0);
  });
});
