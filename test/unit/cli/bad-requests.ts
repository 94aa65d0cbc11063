// Requests that lint refuses: the text, what it must say, and whether a JSON Schema can tell too.
export const HEAD =
  "apiVersion: waitrequest.dev/v1alpha1\nkind: WaitRequest\nmetadata: {name: gate}\n";
const POD = "{resource: {kind: Pod, name: a}}";

/** The fields are on line 6. */
export const spec = (fields: string) => `${HEAD}spec:\n  targets: [${POD}]\n  ${fields}\n`;
/** The target is on line 6. */
export const target = (fields: string) => `${HEAD}spec:\n  targets:\n    - {${fields}}\n`;
export const resource = (fields: string) => target(`resource: {${fields}}`);
export const pod = (fields: string) => resource(`kind: Pod, name: a, ${fields}`);
export const metadata = (fields: string) => spec("").replace("name: gate", fields);

// prettier-ignore
export const BAD: [text: string, said: RegExp, bySchema?: false][] = [
  [spec("runId: 42"), /line 6: spec.runId: must be text, not a number: put it in quotes, like "42"/],
  [spec("timeout: 30"), /line 6: spec.timeout: .*write 30s/],
  [spec("timeout: 5 minutes"), /spec.timeout: "5 minutes" is not a duration/],
  [spec("timout: 5m"), /line 6: spec.timout: .*did you mean timeout\?/],
  [spec("stable-for: 5s"), /did you mean stableFor\?/],
  [spec("colour: red"), /spec.colour: .*the fields here are targets, require/],
  [spec("require: all"), /spec.require: "all" is not one of .*did you mean All\?/],
  [spec('cancel: "true"'), /spec.cancel: must be true or false, without quotes/],
  [spec("closeAfter: 2m"), /line 6: spec.closeAfter: needs mode: Continuous/],
  [spec("mode: Continuous\n  closeAfter: 30"), /line 7: spec.closeAfter: .*write 30s/],
  [spec("mode: Continuous\n  closeAfter: soon"), /spec.closeAfter: "soon" is not a duration/],
  [spec("mode: Continuous\n  closeAfter: 400d"), /spec.closeAfter: is over the limit/, false],
  [spec("override: {until: 2030-01-01T00:00:00Z, reason: a}"), /line 6: spec.override: opens the gate/, false],
  [spec('successThreshold: "3"'), /must be a whole number, without quotes/],
  [spec("successThreshold: 0"), /must be at least 1$/m],
  [spec("mode: Continuous\n  ttlSecondsAfterFinished: 0"), /line 7: .*does not go with mode/],
  [`${spec("")}timeout: 5m`, /line 7: timeout: does not go here; move it under spec$/m],
  [HEAD, /line 1: spec: is missing/],
  [`${HEAD}spec: {targets: []}`, /spec.targets: is empty/],
  [`${HEAD}spec: {targets: ${POD}}`, /spec.targets: must be a list: start each item with "- "/],
  [`${HEAD}spec: {targets: [deploy/api]}`, /targets\[0\]: must be a map, not text/],
  [spec("").replace("WaitRequest", "Waitrequest"), /line 2: kind: .*write WaitRequest/],
  [spec("").replace("v1alpha1", "v1"), /line 1: apiVersion: .*write waitrequest.dev\/v1alpha1/],
  [spec("").replace(".dev", ".io"), /line 1: apiVersion: .*write waitrequest.dev\/v1alpha1/],
  [metadata("name: 123"), /line 3: metadata.name: must be text.*like "123"/],
  [metadata("name: My_Gate"), /metadata.name: "My_Gate" is not allowed: use only a-z/],
  [metadata("name: a..b"), /metadata.name: "a..b" is not allowed/, false],
  [metadata("namespace: shop"), /needs metadata.name or metadata.generateName/],
  [metadata("name: a, namepsace: b"), /metadata.namepsace: .*did you mean namespace\?/],
  [metadata("name: a, labels: {a.b/c: x y}"), /metadata.labels\["a.b\/c"\]: "x y" is not a label/],
  [metadata("name: a, annotations: {wave: 1}"), /annotations.wave: must be text.*in quotes$/m],
  [target("name: a"), /targets\[0\]: set exactly one of resource, eks/],
  [target("tcp: {address: 'a:1'}, dns: {name: a}"), /set exactly one of resource, eks/],
  [target("resource: {kind: Pod, name: a}, for: delete"), /move it under spec.targets\[0\].resource$/m],
  [pod("timeout: 5m"), /resource.timeout: does not go here; move it under spec$/m],
  [resource("kind: deployment/api"), /line 6: .*kind: .*write kind: deployment and name: api/],
  [resource("kind: Deploymnet, name: a"), /line 6: .*kind: .*did you mean Deployment\?/, false],
  [resource("kind: ' Pod', name: a"), /kind: "Pod" has space around it/],
  [resource("name: a"), /resource.kind: is missing: add it. Whatever kubectl takes/],
  [resource("kind: Pod, name: 123"), /resource.name: must be text/],
  [resource("kind: Pod, name: pod/a"), /resource.name: .*give the name alone/],
  [resource("kind: Pod, selector: app=web"), /selector: .*write \{matchLabels: \{app: "web"\}\}/],
  [resource("kind: Pod, selector: {app: web}"), /selector.app: .*put labels under matchLabels/],
  [resource("kind: Pod, selector: {}"), /selector: is empty/],
  [resource("kind: Pod, selector: {matchExpressions: [{key: a, operator: In}]}"), /In needs at least/],
  [resource("kind: Pod, all: false"), /all: must be true/],
  [resource("kind: Pod, all: true, atLeast: 101%"), /atLeast: must be a number from 1/],
  [resource("kind: Pod, all: true, atLeast: 0.5"), /atLeast: must be a whole number/],
  [resource("kind: Pod, names: [a, a]"), /lists a name twice/],
  [pod("all: true"), /set exactly one of name, names, selector, all/],
  [pod("minCount: 1"), /minCount: needs selector or all/],
  [pod("namespace: '*'"), /needs selector or all/],
  [pod("namespace: $NAMESPACE"), /a variable that was not filled in/],
  [pod("for: Available"), /line 6: .*for: .*did you mean condition=Available\?/],
  [pod("for: redy"), /did you mean ready\?/],
  [pod("for: Running"), /did you mean jsonpath=\{.status.phase\}=Running\?/],
  [pod("for: conditon=Ready"), /did you mean condition=...\?/],
  [pod("for: 'cel=1 +'"), /bad CEL/, false],
  [pod("failOn: stuck"), /failOn: must be a list, not text/],
  [pod("failOn: [ready]"), /failOn\[0\]: "ready" is not a known form/],
  [pod("for: delete, when: [cel=true]"), /when: does not go with for: delete/],
  [target("eks: {region: EU, cluster: a}"), /region: "EU" is not allowed: write it like eu-west-1/],
  [target("eks: {region: eu-west-1, cluster: a, version: 1.30}"), /version: .*put it in quotes$/m],
  [target("eks: {region: eu-west-1, cluster: a, nodegroup: b, addon: c}"), /not both/],
  [target("exec: {pod: A, command: [a]}"), /exec.pod: "A" is not allowed: use only a-z/],
  [target("file: {pod: a, path: /a, sha256: abc}"), /sha256: .*as 64 hex digits/],
  [target("file: {pod: a, path: a}"), /path: must be absolute/],
  [target("http: {url: api/ready}"), /url: must be like http/],
  [target("tcp: {address: postgres}"), /address: must be host:port/],
  [spec("stableFor: 10m"), /line 6: spec.stableFor: is 10m, not below the timeout/, false],
  [pod("atLeast: 1"), /atLeast: counts objects, not replicas/, false],
];

/** Odd, but admitted. */
export const GOOD = [
  spec("runId:\n  mode:\n  timeout:"),
  spec("timeout: 1h30m\n  interval: 1.5s\n  mode: Continuous"),
  metadata("generateName: gate-, creationTimestamp: null, labels: {a.b/c: ''}"),
  `${metadata("name: a, uid: b, generation: 2, managedFields: [{}]")}status: {phase: Waiting}`,
  target("resource: {kind: Pod, name: a, selector: , minCount: , for: , atLeast: , all: }, tcp: "),
  pod("for: DELETED, when: [], failOn: [Stuck, CEL=false]"),
  resource("kind: deploy, all: true, namespace: '*', atLeast: 80%, for: 'Condition=A=False'"),
  resource("kind: Pod, selector: {matchExpressions: [{key: a, operator: Exists, values: []}]}"),
  ...[
    "CronTab",
    "ingresses",
    "networkpolicies.networking.k8s.io",
    "endpoints",
    "pvc",
    "Rule.example.com",
  ].map(kind => resource(`kind: ${kind}, name: a`)),
  target(
    "azureVM: {subscriptionId: 00000000-0000-0000-0000-000000000000, resourceGroup: größe, names: [a], for: Running}",
  ),
  target("eks: {region: eu-west-1, cluster: a, for: deleted, version: }"),
  target("http: {url: 'HTTPS://api/ready', headers: {X-Id: a}}"),
  target("tcp: {address: '[FD00::1]:5432'}"),
  target("file: {pod: a, path: /a, copyFrom: {secret: a, configMap: }}"),
];
