// One mark is planted in every field and variable that takes a secret, and must be in no output.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import type { z } from "zod";
import { childOf, fieldsOf } from "../../../capabilities/api/shape";
import { specSchema } from "../../../capabilities/api/spec";
import { TARGET_TYPE_NAMES } from "../../../capabilities/targets/registry";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import {
  atMost,
  awaitPhase,
  awaitStatus,
  bundle,
  eventually,
  freePort,
  privateCluster,
  ref,
  ROOT,
  run,
  sceneOn,
  scrape,
  startOperator,
  tool,
  waitRequest,
} from "../../harness";
import * as arm from "../../harness/azure";
import { startCareless, startCarelessPod } from "../../harness/careless";
import { cronJob } from "../../harness/cron-jobs";
import { startMysql, startPostgres, startRedis } from "../../harness/databases";
import { grpcServer, stopServers } from "../../unit/targets/network/servers";

/** Letters alone, so that it also passes for a host name, an error code or a status. */
const MARK = "Huntermarkedvalue";
const PASSWORD = `p@ss/+${MARK}`;
const base64 = (text: string) => Buffer.from(text).toString("base64");

const pair = await issueCertificate("127.0.0.1", 3_600_000);
const [cluster, careless, postgres, mysql, redis, grpc] = await Promise.all([
  privateCluster(),
  startCareless(pair),
  startPostgres({ password: PASSWORD }),
  startMysql({ password: PASSWORD }),
  startRedis({ password: PASSWORD }),
  grpcServer({ "": "SERVING" }),
]);
const { api, dir } = cluster;
const azure = await arm.startAzure(dir);
afterAll(() => Promise.all([postgres, mysql, redis, azure].map(server => server.stop())));
afterAll(stopServers);
const [http, https] = [`http://${careless.http}`, `https://${careless.https}`];
const closed = `127.0.0.1:${await freePort()}`;

/** In base64 it has three spellings, by where it starts. URL-encoding leaves it as it is. */
const FORMS = [
  MARK,
  ...["", "a", "aa"].map(before => base64(before + MARK).slice(4, -4)),
  pair.key.split("\n")[2],
  cluster.token,
];

function expectNoMark(places: Record<string, string>) {
  for (const [place, text] of Object.entries(places)) {
    expect(text, place).not.toBe("");
    const lines = text
      .split("\n")
      .filter(line => FORMS.some(form => line.toLowerCase().includes(form.toLowerCase())));
    expect(
      lines.slice(0, 3).map(line => line.slice(0, 600)),
      place,
    ).toEqual([]);
  }
}

/** Every variable of that kind that the source names. */
const VARIABLES = ["capabilities", "cli", "library"]
  .flatMap(folder =>
    readdirSync(join(ROOT, folder), { recursive: true }).map(file => join(ROOT, folder, `${file}`)),
  )
  .filter(file => file.endsWith(".ts"))
  .flatMap(
    file =>
      readFileSync(file, "utf8").match(
        /(?<=env\.|")[A-Z_]+(PASSWORD|_PWD|_SECRET|_TOKEN|_AUTH|_KEY)\b/g,
      ) ?? [],
  );
const aws = {
  AWS_ACCESS_KEY_ID: MARK,
  AWS_SECRET_ACCESS_KEY: PASSWORD,
  AWS_SESSION_TOKEN: PASSWORD,
  AWS_ENDPOINT_URL_EKS: http,
};
const entra = {
  AZURE_TENANT_ID: "adfs",
  AZURE_CLIENT_ID: MARK,
  AZURE_CLIENT_SECRET: PASSWORD,
  AZURE_AUTHORITY_HOST: azure.url,
  AZURE_RESOURCE_MANAGER_ENDPOINT: azure.url,
};
const env = {
  ...Object.fromEntries(VARIABLES.map(name => [name, PASSWORD])),
  ...aws,
  ...entra,
  NODE_EXTRA_CA_CERTS: azure.caFile,
};

const spoke = (user: string, server = https) => `current-context: ${MARK}
contexts: [{ name: ${MARK}, context: { cluster: ${MARK}, user: ${MARK} } }]
clusters: [{ name: ${MARK}, cluster: { server: "${server}", certificate-authority-data: ${base64(pair.cert)} } }]
users: [{ name: ${MARK}, user: { ${user} } }]`;

const { namespace, core, wait } = await sceneOn(cluster);
for (const [name, stringData] of Object.entries({
  plain: { user: MARK, password: PASSWORD, wrong: `${PASSWORD}x`, broken: `${MARK}:\u0001\nx` },
  header: { authorization: `Bearer ${MARK}` },
  broken: { authorization: `${MARK}\u0000\nx`, "tls.crt": MARK, "tls.key": MARK },
  tls: { "tls.crt": pair.cert, "tls.key": pair.key },
  aws,
  entra,
  spokes: {
    repeats: spoke(`token: ${MARK}`, `${https}/s403`),
    refuses: spoke(`token: ${MARK}`, `${https}/s401`),
    garbles: spoke(`token: ${MARK}`, `${https}/garbage`),
    closed: spoke(
      `client-certificate-data: ${base64(pair.cert)}, client-key-data: ${base64(pair.key)}`,
      `https://${closed}/${MARK}`,
    ),
    plugin: spoke(`exec: { command: ${MARK} }`),
    stray: spoke(`token ${MARK}: a`),
    alias: spoke(`token: *${MARK}`),
    userinfo: spoke(`token: ${MARK}`, `https://me:${MARK}@${closed}`),
  },
  refused: { ...entra, AZURE_TENANT_ID: "refused" },
  misspelt: { ...entra, ...aws, AZURE_AUTHORITY_HOST: PASSWORD, AWS_ENDPOINT_URL_EKS: PASSWORD },
}))
  await api.create(core("Secret", name, { stringData }));
await api.create(
  cronJob(namespace, "marked", { container: { env: [{ name: "PIN", value: MARK }] } }),
);
await startCarelessPod(cluster, namespace, pair);
azure.vm("shop", "up").script(arm.power("running"));
azure
  .vm("shop", "failed")
  .script(arm.view(`ProvisioningState/failed/${MARK}`, `PowerState/${MARK}`));
azure.vm("shop", "denied").script(arm.refusal(403, MARK));
azure.vm("shop", "garbled").script(arm.reply(200, MARK));
azure.token("refused").script(arm.reply(401, { error: MARK, error_description: PASSWORD }));

const key = (name: string) => ({ secret: "plain", key: name });
const secure = { tls: true, caSecret: "tls", clientCertSecret: "tls" };
const secret = (rest: object) => ({ resource: { kind: "Secret", name: "plain", ...rest } });
const call = (url: string, rest: object = {}) => ({
  http: {
    url: `${url}?token=${MARK}`,
    method: "POST",
    body: MARK,
    headers: { "X-Token": MARK },
    headersSecret: "header",
    headersFrom: { "X-Key": key("password") },
    ...rest,
  },
});
const metric = (url: string, rest: object = {}) => {
  const { method, body, ...sent } = call(url, rest).http;
  return { prometheus: { ...sent, query: "up", min: 1 } };
};
const basicAuth = (passwordFrom: object) => ({
  basicAuth: { userFrom: key("user"), passwordFrom },
});
const eks = (name: string, credentialsSecret?: string) => ({
  eks: { region: "eu-west-1", cluster: name, credentialsSecret },
});
const vm = (name: string, credentialsSecret?: string) => ({
  azureVM: {
    subscriptionId: arm.SUBSCRIPTION,
    resourceGroup: "shop",
    names: [name],
    credentialsSecret,
  },
});
const dryRun = (rest: object) => ({ dryRun: { object: core("Secret", "new", rest) } });
const exec = (program: string, rest: object = {}) => ({
  exec: {
    pod: "app",
    command: [program, "--password", PASSWORD, `https://me:${MARK}x@db`],
    ...rest,
  },
});

/** Each target, after the reason that it must end with. */
const TARGETS: [RegExp, object][] = [
  [/Met|Matched/, secret({ for: "jsonpath={.data.password}" })],
  ...[
    "jsonpath={.data.password}=x",
    "jsonpath={.data}=x",
    `jsonpath={.data.user}=${base64(`x${MARK}`)}`,
    "cel=int(self.data.user) == 1",
    "cel=self.data[self.data.user] == ''",
    "cel=self.data.user",
  ].map(goal => [/JSONPath|CEL|Field|Test/i, secret({ for: goal })]),
  [/FailOn/, secret({ failOn: ["jsonpath={.data.user}"] })],
  [/WhenNotMet/, secret({ when: [`jsonpath={.data.user}=${MARK}`] })],
  ...Object.entries({
    repeats: /ApiError/,
    refuses: /Unauthorized/,
    garbles: /ApiUnreachable/,
    closed: /ConnectionRefused/,
    ...{ plugin: /BadSecret/, stray: /BadSecret/, alias: /BadSecret/, userinfo: /BadSecret/ },
  }).map(([key, reason]) => [reason, secret({ cluster: { secret: "spokes", key } })]),

  [/Matched/, call(http, basicAuth(key("password")))],
  [/Matched/, call(https, { caSecret: "tls", clientCertSecret: "tls" })],
  [/LoginRefused/, call(`${http}/s401`, basicAuth(key("wrong")))],
  [/WrongStatus/, call(`${http}/s500`)],
  [/Throttled/, call(`${http}/s429`)],
  [/WrongBody/, call(http, { bodyContains: "absent" })],
  [/WrongBody/, call(http, { cel: "self[self.message] == 1" })],
  [/WrongBody/, call(http, { failOn: "int(self.sent) == 1" })],
  [/WrongBody/, call(`${http}/text`, { cel: "self.ok" })],
  [/FailOn/, call(http, { failOn: "has(self.sent)" })],
  [/Redirected/, call(`${https}/s307`, { caSecret: "tls", ...basicAuth(key("password")) })],
  [/BadURL/, call(`${http}/bad/s302`)],
  [/TooManyRedirects/, call(`${http}/loop/s302`)],
  [/BadReply/, call(`${http}/garbage`)],
  [/Look/, call(`${http}/hang`)],
  [/TLSFailed/, call(https)],
  [/ConnectionRefused/, call(`http://${closed}`)],
  [/BadSecret/, call(http, { headersSecret: "broken" })],
  [/BadSecret/, call(http, { headersFrom: { "X-Key": key("broken") } })],
  [/BadSecret/, call(http, { basicAuth: { userFrom: key("broken"), passwordFrom: key("user") } })],
  [/BadSecret/, call(https, { caSecret: "broken" })],
  [/BadSecret/, call(https, { clientCertSecret: "broken" })],

  [/InRange/, metric(http, basicAuth(key("password")))],
  [/PartialData/, metric(`${https}/warn`, { caSecret: "tls", clientCertSecret: "tls" })],
  [/BadQuery/, metric(`${http}/s400`, basicAuth(key("password")))],
  [/QueryFailed/, metric(`${http}/s422`)],
  [/NotPrometheus/, metric(`${http}/text`)],

  [/Matched/, { tcp: { address: careless.tcp, send: `AUTH ${MARK}`, expect: "AUTH" } }],
  [/WrongReply/, { tcp: { address: careless.tcp, send: `AUTH ${MARK}`, expect: "OK" } }],
  [/TLSFailed/, { tcp: { address: careless.tcp, ...secure } }],
  [/Serving/, { grpc: { address: grpc.address } }],
  [/BadReply|TLSFailed/, { grpc: { address: careless.https, ...secure } }],

  ...Object.entries({
    postgres: [postgres, "postgres"],
    mysql: [mysql, "root"],
    redis: [redis, "default"],
  }).flatMap(([type, [{ address }, user]]) => {
    const login = (rest: object) => ({
      [type]: { address, user, passwordFrom: key("password"), ...rest },
    });
    const sql = [
      [/LoginRefused/, login({ user: undefined, userFrom: key("user") })],
      [/ColumnNotFound/, login({ query: `SELECT ${MARK}` })],
      [/NotMatched/, login({ query: `SELECT '${MARK}' AS a`, cel: "int(self.rows[0].a) == 1" })],
    ];
    return [
      [/LoggedIn|Serv/, login({})],
      [/LoginRefused/, login({ passwordFrom: key("wrong") })],
      [/ConnectionRefused/, login({ address: closed, ...secure })],
      [/BadReply|Look|ConnectionClosed/, login({ address: careless.tcp })],
      ...(type === "redis" ? [] : sql),
    ];
  }),

  ...["aws", undefined].flatMap(from => [
    [/Active|Reached|Status/, eks("active", from)],
    [/Fail/, eks("failed", from)],
    [/Forbidden/, eks("s403", from)],
    [/CloudError/, eks("s500", from)],
    [/BadReply/, eks("garbage", from)],
  ]),
  [/InvalidSecret/, eks("active", "misspelt")],
  ...["entra", undefined].flatMap(from => [
    [/PowerStateReached/, vm("up", from)],
    [/PowerStateDiffers/, vm("failed", from)],
    [/Forbidden/, vm("denied", from)],
    [/BadReply/, vm("garbled", from)],
  ]),
  [/SignInFailed/, vm("up", "refused")],
  [/InvalidSecret/, vm("up", "misspelt")],

  [/^Admitted/, dryRun({ stringData: { pin: MARK } })],
  [/NotAdmitted/, dryRun({ stringData: { pin: [MARK] } })],
  [/NotAdmitted/, dryRun({ stringData: { [`pin ${MARK}`]: "" } })],

  [/Running/, { job: { cronJob: "marked" } }],

  [/CommandSucceeded/, exec("true")],
  [/OutputMismatch/, exec("true", { stdoutContains: "absent" })],
  [/CommandFailed/, exec("false")],
  [/CommandFailed/, { file: { pod: "app", path: "/a", copyFrom: key("password") } }],
];

const RELEASE = {
  from: {
    ...{ kind: "ConfigMap", name: "release", path: "{.data.version}" },
    cluster: { secret: "spokes", key: "repeats" },
  },
};

/** Paths, with `*` for any key or item, of the fields that are named for a secret or read a Secret. */
function secretFields(schema: z.ZodType, path: string[] = []): string[] {
  if (
    /secret|password|token|credential|kubeconfig/i.test(path.at(-1) ?? "") &&
    fieldsOf(schema).size === 0
  )
    return [path.join(".")];
  const item = childOf(schema, "*");
  const inner = [...fieldsOf(schema), ...(item ? [["*", item] as const] : [])];
  return inner.flatMap(([name, field]) => secretFields(field, [...path, name]));
}

function isSet(value: unknown, [step, ...rest]: string[]): boolean {
  if (value === undefined || step === undefined) return value !== undefined;
  return (step === "*" ? Object.values(value) : [value[step]]).some(each => isSet(each, rest));
}

test("the mark is planted in every secret field of the schema, and in every kind of target", () => {
  const spec = { targets: TARGETS.map(([, target]) => target), release: RELEASE };
  const fields = secretFields(specSchema);
  expect(fields).toContain("targets.*.http.headersFrom.*.secret");
  expect(VARIABLES).toEqual(expect.arrayContaining(["PGPASSWORD", "AZURE_CLIENT_SECRET"]));
  const types = TARGET_TYPE_NAMES.filter(type => !["dns", "time"].includes(type));
  const wanted = [...fields, ...types.map(type => `targets.*.${type}`)];
  expect(wanted.filter(field => !isSet(spec, field.split(".")))).toEqual([]);
});

test("the operator shows it in no status, Event, log or metric, and to no other origin", async () => {
  const operator = await startOperator(cluster, { args: ["--log-level", "trace"], env });
  const statuses = [];
  const patience = { timeout: 60_000 };
  const hasEnded = ({ phase }) => phase !== "Waiting";
  const hasLooked = status =>
    hasEnded(status) || !/^(Looking|Queued)$/.test(status.targets?.[0].reason);
  // The first looks of all the targets at once would keep the webhook from answering.
  const beginning = atMost(12);
  /** A busy machine can cut a look short. That status is searched too, and the target tried again. */
  async function end([reason, target]: (typeof TARGETS)[number], tries = 3) {
    const request = await beginning(async () => {
      const created = await wait(target, { timeout: "10s", interval: "5s" });
      return awaitStatus(api, created, hasLooked, patience);
    });
    const { status } = await awaitStatus(api, request, hasEnded, patience);
    statuses.push(status);
    const seen = status.targets?.[0].reason;
    const cutShort = !reason.test(seen) && /^(Look|Queued|Throttled|ApiTimeout)/.test(seen);
    return cutShort && tries > 1 ? end([reason, target], tries - 1) : status;
  }
  const follower = await wait(secret({}), { release: RELEASE, timeout: "10s" });
  const ended = await Promise.all(TARGETS.map(each => end(each)));
  const { status: followed } = await awaitPhase(api, follower, "TimedOut");
  expect(followed.message).toContain("Bearer [redacted]");
  statuses.push(followed);
  const events = await eventually(async () => {
    const all = await api.list(ref("v1", "Event", { namespace }));
    return all.length >= statuses.length && all;
  });

  const unexpected = ended.flatMap(({ targets, message }, index) =>
    TARGETS[index][0].test(targets?.[0].reason)
      ? []
      : `${TARGETS[index][0]} ${targets?.[0].reason} ${message}`,
  );
  expect(unexpected).toEqual([]);
  const metrics = (await scrape(operator, "/metrics")).text;
  expect(metrics).toMatch(/waitrequest_look_errors_total\{type="eks"\} [1-9]/);
  expect(metrics).not.toContain(namespace);
  expectNoMark({
    status: statuses.map(status => JSON.stringify(status)).join("\n"),
    events: events.map(event => JSON.stringify(event)).join("\n"),
    logs: readFileSync(operator.logFile, "utf8"),
    metrics,
    "another origin": careless.heard.join("\n"),
  });
}, 240_000);

let files = 0;
function file(text: string, name = `leak-${++files}`) {
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

/** All that the command writes in GitHub Actions. */
async function command(words: string[], more: object = {}) {
  const summary = file("");
  const { code, stdout, stderr } = await run(process.execPath, [await bundle(), ...words], {
    env: {
      ...env,
      HOME: dir,
      KUBECONFIG: cluster.kubeconfig,
      PATH: `${dirname(tool("kubectl"))}:${process.env.PATH}`,
      GITHUB_ACTIONS: "true",
      GITHUB_STEP_SUMMARY: summary,
      ...more,
    },
    timeout: 60_000,
  });
  return { code, output: stdout + stderr + readFileSync(summary, "utf8") };
}

test.each(["text", "json"])(
  "for -o %s shows it in no output, annotation or summary",
  async format => {
    // A failure would end the other runs before their errors were shown.
    const requests = TARGETS.filter(([reason]) => !/^Fail/.test(reason.source)).map(([, target]) =>
      JSON.stringify(waitRequest(namespace, { targets: [target], timeout: "5s" })),
    );
    const urls = [
      `postgres://postgres@${postgres.address}`,
      `mysql://root@${mysql.address}`,
      `redis://${redis.address}`,
      `redis://:${MARK}@${redis.address}`,
      `${http}/s500?token=${MARK}`,
    ];
    const script = `echo "no login: $PGPASSWORD $2 $3 $(printf %s "$2" | base64)" >&2; exit 1`;
    const program = ["sh", "-c", script, "sh", "--token", `${MARK}1`, `https://me:${MARK}2@db`];
    const results = await Promise.all([
      command(["for", "-o", format, "-f", file(requests.join("\n"))]),
      command(["for", "-o", format, "--timeout=5s", ...urls]),
      command(["for", "-o", format, "--timeout=5s", "--", ...program]),
    ]);
    expect(results.map(({ code }) => code)).toEqual([2, 2, 2]);
    expect(results[2].output).toContain("no login: ");
    expectNoMark(Object.fromEntries(results.map(({ output }, index) => [index, output])));
  },
  120_000,
);

const kubeconfig = (user: string, server = `https://${closed}`, more = "") => [
  "for",
  "cm/a",
  "--timeout=0",
  "--kubeconfig",
  file(`current-context: a
contexts: [{ name: a, context: { cluster: a, user: a } }]
clusters: [{ name: a, cluster: { server: "${server}", insecure-skip-tls-verify: true, ${more} } }]
users: [{ name: a, user: { ${user} } }]`),
];
const manifest = (values: string) =>
  file(`apiVersion: v1\nkind: Secret\nmetadata: { name: plain }\nstringData:\n  ${values}\n`);
const plugin = `exec: { apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never, command: echo, args: ["{${MARK}"] }`;
const literals = `secretGenerator: [{ name: a, literals: [pin=${MARK}, ${MARK}] }]`;

// prettier-ignore
test.concurrent.each([
  ["a value that reads as an alias", ["for", "-f", manifest(`pin: *${MARK}`)], "put the value in quotes"],
  ["a value that reads as a tag", ["lint", "-f", manifest(`pin: !${MARK}!x`)], "put the value in quotes"],
  ["a generator's literals", ["for", "-k", dirname(file(literals, "kustomization.yaml"))], "literal source"],
  ["a URL after -f", ["for", "-f", `http://me:${MARK}@${closed}/a.yaml?key=${MARK}`], "does not fetch URLs"],
  ["a URL with a user", ["for", `http://me:${MARK}@${closed}`], "must not hold credentials"],
  ["a query with an @", ["for", `http://127.0.0.1:0/?key=a@${MARK}`], "port"],
  ["a mistyped flag", ["for", "cm/a", `--tokn=${MARK}`], "unknown option '--tokn"],
  ["a command without --", ["for", "mysql", `-p${MARK}`], "unknown option '-p"],
  ["a command in one word", ["for", "--timeout=0", "--", `mysql -p${MARK}`], "no such program"],
  ["a URL without for", [`postgres://me:${MARK}@${closed}`], "unknown command"],
  ["--print-request", ["for", "--print-request", `redis://:${MARK}@a`, "postgres://me@b"], "passwordFrom"],
  ["--print-request with a token", ["for", "--print-request", `${http}?token=${MARK}`], "headersFrom"],
  ["a token that a gateway repeats", [...kubeconfig("", `${https}/s401`), "--token", MARK], "Bearer "],
  ["a kubeconfig with an alias", kubeconfig(`token: *${MARK}`), "line 4 is not valid YAML"],
  ["a kubeconfig that does not parse", kubeconfig(`token: "${MARK}`), "not valid YAML"],
  ["a plugin's output", kubeconfig(plugin), "no ExecCredential"],
  ["a proxy's password", kubeconfig(`token: ${MARK}`, undefined, `proxy-url: "http://me:${MARK}@${closed}"`), "proxy"],
])("it is not shown for %s", async (_, words, says) => {
  const { output } = await command(words);
  expectNoMark({ output });
  expect(output).toContain(says);
}, 120_000);

test.concurrent.each([
  ["pin: 48151623", "stringData.pin must be text"],
  ['"48151623 ": a', "HTTP 422"],
])(
  "L7: --applied shows no server text about a Secret with %s",
  async (values, says) => {
    const { code, output } = await command([
      "for",
      "--applied",
      "-n",
      namespace,
      "--timeout=10s",
      "-f",
      manifest(values),
    ]);
    expect(output).not.toContain("48151623");
    expect([code, output]).toEqual([2, expect.stringContaining(says)]);
  },
  120_000,
);
