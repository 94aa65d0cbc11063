// Pure functions only: nothing here is dialled.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dns } from "../../../../capabilities/targets/dns";
import { grpc } from "../../../../capabilities/targets/grpc";
import { http } from "../../../../capabilities/targets/http";
import { tcp } from "../../../../capabilities/targets/tcp";
import { forbiddenKind } from "../../../../capabilities/targets/shared/network/address-rule";
import { localAddresses, namesToTry } from "../../../../capabilities/targets/shared/network/names";

describe("the address rule", () => {
  it.each(
    Object.entries({
      metadata: `169.254.169.254 100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::254 fd00:ec2::23
        fd20:ce::254 fd00:c1::a9fe:a9fe 2852039166 0xa9fea9fe 0251.0376.0251.0376 169.254.43518
        ::ffff:169.254.169.254 64:ff9b::a9fe:a9fe 2002:a9fe:a9fe::1 2001:0:102:304::5601:5601`,
      "link-local": "169.254.170.23 fe80::1 febf::1",
      multicast: "224.0.0.1 239.255.255.250 ff02::1",
      broadcast: "255.255.255.255",
      unspecified: "0.0.0.0 0 0.1.2.3 :: ::ffff:0:0",
      zone: "fd00::1%eth0",
      layout: "64:ff9b:1:0:a9:fea9:fe00:0",
      malformed: "postgres 1.2.3.4.5",
    }).flatMap(([kind, list]) => list.split(/\s+/).map(address => [address, kind])),
  )("refuses %s (%s) even where loopback is allowed", (address, kind) => {
    expect(forbiddenKind(address, true)).toContain(kind);
  });

  it.each(["127.0.0.1", "127.9.9.9", "127.1", "2130706433", "0177.0.0.1", "::1", "::ffff:7f00:1"])(
    "permits %s only where loopback is allowed",
    address => {
      expect(forbiddenKind(address, false)).toBe("a loopback address");
      expect(forbiddenKind(address, true)).toBeUndefined();
    },
  );

  it.each([
    "10.96.0.1",
    "100.64.0.7",
    "192.0.2.1",
    "fd00:10:96::a",
    "2001:db8::1",
    "64:ff9b::a00:1",
  ])("permits %s", address => expect(forbiddenKind(address, false)).toBeUndefined());

  it("judges an IPv4 address alike in every form that carries it", () => {
    const prefixes = fc.constantFrom(0x7f00, 0xa9fe, 0xe000, 0x0a00, 0x0001, 0xc0a8);
    const alike = fc.property(prefixes, fc.integer({ min: 1, max: 0xffff }), (high, low) => {
      const hex = `${high.toString(16)}:${low.toString(16)}`;
      const carriers = ["::", "::ffff:", "::ffff:0:", "64:ff9b::", "64:ff9b:1::"];
      const kind = forbiddenKind([high >> 8, high & 255, low >> 8, low & 255].join("."), false);
      for (const form of [...carriers.map(each => each + hex), `2002:${hex}::1`]) {
        expect(forbiddenKind(form, false), form).toBe(kind);
      }
    });
    fc.assert(alike, { seed: 4 });
  });
});

describe("a host name", () => {
  const inPod = "nameserver 10.96.0.10\nsearch ops.svc.k8s.test svc.k8s.test k8s.test corp.test\n";

  it("is searched for in the request's namespace, and never in the operator's", () => {
    expect(namesToTry("Postgres", "shop", inPod)).toEqual([
      "postgres.shop.svc.k8s.test",
      "postgres.svc.k8s.test",
      "postgres.k8s.test",
      "postgres.corp.test",
      "postgres",
    ]);
  });

  it.each([
    ["", "db.shop.svc.cluster.local"],
    ["# search a.svc.no.test\nsearch corp.test", "db.shop.svc.cluster.local"],
    ["search svc.svc.k8s.test svc.k8s.test k8s.test", "db.shop.svc.k8s.test"],
    ["search ops.svc.k8s.test.", "db.shop.svc.k8s.test"],
  ])("takes the cluster's domain from %j", (resolvConf, first) => {
    expect(namesToTry("db", "shop", resolvConf)[0]).toBe(first);
  });

  it("is taken as written with a final dot, and first as written with five dots", () => {
    expect(namesToTry("example.test.", "shop", inPod)).toEqual(["example.test"]);
    expect(namesToTry("a.b.c.d.e.test", "shop", inPod)[0]).toBe("a.b.c.d.e.test");
  });

  it("is found in the hosts file, comments aside", () => {
    const hosts = "10.0.0.1\tdb DB.corp # cache\n# 10.0.0.2 db\nfd00::1 db\n";
    expect(localAddresses("db", hosts)).toEqual(["10.0.0.1", "fd00::1"]);
    expect(localAddresses("db.corp.", hosts)).toEqual(["10.0.0.1"]);
    expect(localAddresses("cache", hosts)).toEqual([]);
    expect(localAddresses("localhost", "")).toEqual(["127.0.0.1", "::1"]);
  });
});

describe("a probe's spec", () => {
  const url = "http://api/ready";

  it.each([
    ["url", "use basicAuth", http.problems({ url: "https://me:pw@api/" })],
    ["url", "http://", http.problems({ url: "api:8080/ready" })],
    ["url", "must be like", http.problems({ url: "/ready" })],
    ["url", "metadata", http.problems({ url: "http://0xa9fea9fe/" })],
    ["cel", "empty", http.problems({ url, cel: " " })],
    ["headers", "not a header name", http.problems({ url, headers: { "a b": "c" } })],
    ["headers", "one line", http.problems({ url, headers: { a: "b\r\nc: d" } })],
    ["headers", "remove it", http.problems({ url, headers: { "Content-Length": "9" } })],
    ["address", "host:port", tcp.problems({ address: "postgres" })],
    ["address", "65535", tcp.problems({ address: "postgres:70000" })],
    ["address", "host name", tcp.problems({ address: "a..b:80" })],
    ["address", "link-local", grpc.problems({ address: "[fe80::1]:80" })],
    ["name", "host name", dns.problems({ name: "10.0.0.1" })],
    ["contains", "set type", dns.problems({ name: "db", contains: "lb.test" })],
    ["contains", "IPv4", dns.problems({ name: "db", type: "A", contains: "fd00::1" })],
  ])("is refused at %s, saying %j", (field, text, problems) => {
    expect(problems).toEqual([{ field, message: expect.stringContaining(text) }]);
  });

  it("may use port 80, an IPv6 address or a service label", () => {
    expect(tcp.problems({ address: "web:80" })).toEqual([]);
    expect(tcp.problems({ address: "[fd00::1]:5432" })).toEqual([]);
    expect(dns.problems({ name: "_pg._tcp.db", type: "SRV" })).toEqual([]);
  });

  it("gives a default name without the query", () => {
    expect(http.label({ url: `${url}?token=abc#x` })).toBe(url);
  });
});
