// One object and what is expected of it. The unit tests hold our functions to this table, and
// test/cluster/expr/kubectl-agreement.test.ts holds real kubectl and the operator to it.

export const gadget = {
  apiVersion: "agreement.example.com/v1",
  kind: "Gadget",
  metadata: { name: "sample", labels: { "app.kubernetes.io/name": "shop", tier: "web" } },
  status: {
    phase: "Running",
    padded: "  two words\n",
    encoded: "YQ==",
    blank: "",
    letter: "A",
    count: 3,
    millions: 12000000,
    ratio: 0.5,
    large: 1234567.5,
    tiny: 0.00001,
    on: true,
    off: false,
    nothing: null,
    none: [],
    only: { key: "alone" },
    deep: { deeper: { needle: "found" } },
    zones: ["a", "b", "c"],
    ports: [
      { name: "http", port: 80, target: 80, weight: 0.25, open: true, tags: ["x"] },
      { name: "tls (new)", port: 443, target: 8443, weight: 0.75, open: false, tags: [] },
      { name: 'say "é"', port: 9000, note: null, tags: ["y", "z"] },
    ],
    conditions: [
      { type: "Ready", status: "True" },
      { type: "Synced", status: "False", reason: "Drift", message: "two fields differ" },
      { type: "Probed", status: "Unknown" },
      { type: "example.com/Gate", status: "True" },
      { type: "Boolean", status: true },
      { type: "Twice", status: "False" },
      { type: "Twice", status: "True" },
      { type: "Late" },
      { type: "Late", status: "True" },
    ],
  },
};

export type Outcome = "met" | "unmet" | "refused";

const lines = (text: TemplateStringsArray) => text.raw.join("").trim().split(/\n\s*/);

const met = lines`
  condition=Ready
  condition=ready=TRUE
  condition=Synced=false
  condition=Probed=Unknown
  condition=example.com/gate
  condition=Twice=False
  condition=Late
  jsonpath={.status.phase}=Running
  jsonpath={status.phase}=Running
  jsonpath=.status.phase=Running
  jsonpath=status.phase=Running
  jsonpath={.status .phase }=Running
  jsonpath={.status.phase}="Running"
  jsonpath={.status.phase}='Running"
  jsonpath={.status.padded}= two words
  jsonpath={.status.encoded}=YQ==
  jsonpath={.status.count}=3
  jsonpath={.status.millions}=12000000
  jsonpath={.status.ratio}=0.5
  jsonpath={.status.large}=1.2345675e+06
  jsonpath={.status.tiny}=1e-05
  jsonpath={.status.on}=true
  jsonpath={.status.off}=false
  jsonpath={.status.nothing}=<nil>
  jsonpath={.status.nothing}
  jsonpath={.status.off}
  jsonpath={.status.blank}
  jsonpath={.status.none}
  jsonpath={.status.deep}
  jsonpath={.metadata.labels.app\.kubernetes\.io/name}=shop
  jsonpath={.metadata.labels['app\.kubernetes\.io/name']}=shop
  jsonpath={.metadata['labels']['tier']}=web
  jsonpath={.status['deep.deeper'].needle}=found
  jsonpath={.status['phase', 'absent']}=Running
  jsonpath={.status.zones[1]}=b
  jsonpath={.status.zones[]}=a
  jsonpath={.status.zones[-1]}=c
  jsonpath={.status.zones[-3]}=a
  jsonpath={.status.zones[2:]}=c
  jsonpath={.status.zones[:-2]}=a
  jsonpath={.status.zones[1:3:2]}=b
  jsonpath={.status.only.*}=alone
  jsonpath={.status.letter.*}=65
  jsonpath={.status.ports[*].note}
  jsonpath={.status.ports[*].tags[*]}=x
  jsonpath={..needle}=found
  jsonpath={.status.deep..needle}=found
  jsonpath={.status.letter..}=A
  jsonpath={.status.conditions[?(@.type=="Ready")].status}=True
  jsonpath={.status.conditions[?(@.type == 'Synced')].reason}=Drift
  jsonpath={.status.conditions[?(@.reason)].type}=Synced
  jsonpath={.status.ports[?(@.port==443)].target}=8443
  jsonpath={.status.ports[?(@.port<443)].name}=http
  jsonpath={.status.ports[?(@.port>443)].port}=9000
  jsonpath={.status.ports[?(@.weight>0.5)].port}=443
  jsonpath={.status.ports[?(@.open==false)].port}=443
  jsonpath={.status.ports[?(@.port==@.target)].name}=http
  jsonpath={.status.ports[?(80==@.port)].name}=http
  jsonpath={.status.ports[?(@.name=="tls (new)")].port}=443
  jsonpath={.status.ports[?(@.name=="say \"\u00e9\"")].port}=9000
  jsonpath={.status.ports[?(@.name=='say "\xc3\251"')].port}=9000
  jsonpath={.status.ports[?(@.note)].port}=9000
  jsonpath={.status.zones[?(@>"b")]}=c
`;

const unmet = lines`
  condition=Synced
  condition=Ready=False
  condition=Ready=
  condition=Ready==True
  condition=Probed=False
  condition=Absent
  condition=Absent=False
  condition=Read.
  condition=Boolean
  condition=Twice
  jsonpath={.status.phase}=running
  jsonpath={.status.phase}=Run
  jsonpath={.Status.phase}=Running
  jsonpath=.status.phase==Running
  jsonpath={$.status.phase}=Running
  jsonpath={['status']['phase']}=Running
  jsonpath={.status.absent}
  jsonpath={.status.absent}=<nil>
  jsonpath={.status.constructor}
  jsonpath={.status.zones.length}
  jsonpath={.status.zones.0}
  jsonpath={.status.count}=3.0
  jsonpath={.status.large}=1234567.5
  jsonpath={.status.tiny}=0.00001
  jsonpath={.status.on}=True
  jsonpath={.status.nothing}=null
  jsonpath={.status.nothing[0]}
  jsonpath={.status.none}=[]
  jsonpath={.status.only}=alone
  jsonpath={.metadata.labels['app.kubernetes.io/name']}=shop
  jsonpath={.status.none[0]}
  jsonpath={.status.none[*]}
  jsonpath={.status.zones[3]}
  jsonpath={.status.zones[-4]}
  jsonpath={.status.zones[2:9]}
  jsonpath={.status.zones[2:1]}
  jsonpath={.status.zones[*]}
  jsonpath={.status.zones[*]}=a
  jsonpath={.status.zones[0,0]}=a
  jsonpath={.status.only[*]}
  jsonpath={.status.phase[0]}
  jsonpath={..port}=80
  jsonpath={.status.only[?(@.key=="alone")]}
  jsonpath={.status.nothing[?(@.key)]}
  jsonpath={.status.conditions[?(@.type=="ready")].status}=True
  jsonpath={.status.conditions[?(@.status=="Unknown")].type}=Probed
  jsonpath={.status.ports[?(@.port=="80")].name}=http
  jsonpath={.status.ports[?(@.port==80.0)].name}=http
  jsonpath={.status.ports[?(@.weight<1)].name}
  jsonpath={.status.ports[?(@.open>false)].name}
  jsonpath={.status.ports[?(@.note=="x")].name}
  jsonpath={.status.ports[?(@.tags[*]=="x")].name}
  jsonpath={.status.ports[?(@.port>1)].name}=http
`;

const refused = lines`
  Available
  condition
  jsonpath=
  jsonpath={}
  jsonpath={.status.phase
  jsonpath='{.status.phase}'=Running
  jsonpath={.status.phase}{.status.count}
  jsonpath={range .status.zones[*]}{@}{end}
  jsonpath={.status.phase}=
  jsonpath={.status.phase}=""
  jsonpath={.status.phase}==Running
  jsonpath={.status.phase}=a=b
  jsonpath={.status.phase\}
  jsonpath={.status.zones[0}
  jsonpath={.status.zones[first]}
  jsonpath={.status.zones[-]}
  jsonpath={.status["phase"]}
  jsonpath={.status..*}
  jsonpath={.status....phase}
  jsonpath={.status.ports[?(@.port==80]}
  jsonpath={.status.ports[?@.port==80]}
  jsonpath={.status.ports[?(@.port=80)]}
  jsonpath={.status.ports[?(@.name=~"h")]}
  jsonpath={.status.ports[?(@.name=="\d")]}
  jsonpath={.status.ports[?(@.port==1.2.3)]}
  jsonpath={.status.ports[?(@.port==80 && @.open==true)]}
`;

/** kubectl starts on these, but no object can ever meet them. We say so at once. */
const hopeless = lines`
  condition=
  jsonpath={.status.zones[::0]}
  jsonpath={.status.phase end}
  jsonpath={.status.conditions[?(@.type==Ready)].status}=True
  jsonpath={.status.ports[?(@.port<>80)]}
`;

export interface Case {
  expression: string;
  kubectl: Outcome;
  ours: Outcome;
}

const cases = (expressions: string[], kubectl: Outcome, ours = kubectl): Case[] =>
  expressions.map(expression => ({ expression, kubectl, ours }));

/** Met by us exactly when met by kubectl. */
export const agreements = [
  ...cases(met, "met"),
  ...cases(unmet, "unmet"),
  ...cases(refused, "refused"),
  ...cases(hopeless, "unmet", "refused"),
];

/** kubectl passes these without having seen anything true. */
export const falseGreens = [
  ...cases(['jsonpath={.status.absent "Done"}=Done'], "met", "refused"),
  ...cases(["jsonpath={.status.conditions[?(@.reason[5])].type}=Synced"], "met", "unmet"),
];

/** kubectl 1.34 takes these keywords only in lower case. */
export const anyCase = cases(
  ["CONDITION=Ready", "JSONPath={.status.phase}=Running"],
  "refused",
  "met",
);

/** kubectl wait cuts these at the "=" in the filter. We give them the meaning of kubectl get. */
export const widerFilters = [
  { path: "{.status.ports[?(@.target!=80)].port}", prints: "443" },
  { path: "{.status.ports[?(@.port<=80)].name}", prints: "http" },
  { path: "{.status.ports[?(@.port>=9000)].port}", prints: "9000" },
  { path: '{.status.ports[?(@.absent!="x")].port}', prints: "" },
];
