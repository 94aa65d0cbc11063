// Well-typed CEL with a scalar result, for comparing with the API server. `dyn` keeps a literal
// from being checked when the rule is compiled.
import fc from "fast-check";

const lines = (text: string) => text.trim().split(/\s*\n\s*/);

/** These must have an answer. */
export const answered = lines(String.raw`
  timestamp(1700000000)
  timestamp("2024-04-30T22:30:00Z").getDate("Europe/Berlin")
  timestamp("2024-03-31T02:30:00Z").getHours()
  timestamp("2024-12-31T23:59:59.9999Z").getDayOfYear()
  timestamp("2024-07-01T00:00:00Z").getHours("Asia/Kolkata")
  timestamp("2024-07-01T00:00:00Z").getHours("UTC")
  timestamp("2024-07-01T00:00:00Z").getMinutes("-03:30")
  timestamp("2024-07-01T00:00:00.120Z")
  timestamp("2024-07-01T02:00:00+02:00") == timestamp("2024-07-01T00:00:00Z")
  "a" in {"a": null}
  has({"a": null}.a)
  has(dyn(null).a)
  duration("1.5s")
  duration("1.5s").getMilliseconds()
  int(duration("2s"))
  1000000.0
  0.00001
  1.0 / 0.0
  -7 / 2
  -7 % 2
  "😀ab".charAt(1)
  "😀ab".indexOf("b")
  "😀ab".substring(1, 2)
  "😀" > "\uffff"
  "%s %d %.2f".format(["a", 1000, 0.125])
  [1, 0].exists(x, 1 / x == 1)
  [0, 1].all(x, 1 / x == 2)
  dyn(3) == 3.0
`);

export const edges = lines(String.raw`
  has(dyn(1).a)
  has(dyn([1]).a)
  dyn([1, 2])[dyn(1.0)]
  dyn([1, 2])[dyn(1u)]
  dyn([1, 2])[dyn(true)]
  dyn({1: 2})[dyn(1.0)]
  dyn({1u: 2})[dyn(1)]
  dyn(1.0) in {1: 2}
  dyn(1.5) in {1: 2}
  dyn(1u) in [1]
  dyn(null) in [1]
  {dyn(1.0): 2}.size()
  {1u: 2, 1u: 3}.size()
  {"a": 1, "a": 2}.size()
  dyn(1) == "1"
  dyn(null) == 0
  dyn([1]) == [1.0]
  dyn({"a": 1}) == {"a": 1u}
  [[0.0 / 0.0]].all(x, x == x)
  dyn(9007199254740993) == 9007199254740992.0
  dyn(9223372036854775807) < 9223372036854775808.0
  type(null) == null_type
  type([1]) == list
  type(1) == type(1u)
  type(duration("1s")) == type(duration("2s"))
  string(b"\xef\xbb\xbfa")
  string(b"\xff")
  size(b"\303\251é")
  size("\303\251")
  r"\n" + """a"b"""
  0x10 + 010
  1e3 + .5
  --1
  !!true
  bool("T")
  bool("t")
  duration(dyn(1))
  uint(-0.5)
  strings.quote("a\x00\x7f\n😀")
  [1, 1, 0].exists_one(x, 1 / x == 1)
  [1, 2].map(x, x > 1, x * 2)[0]
  [1].all(int, int == 1)
  [[1]].all(x, x.all(x, x == 1))
  dyn(1) || true
  dyn("%s").format([[1, 2]])
  dyn("%s").format([1000000.0])
  dyn("%s").format([null])
  dyn("%e").format([1.5])
  dyn("%f").format([1234.5])
  dyn("%f").format([-0.0])
  dyn("%.0f").format([2.5])
  dyn("%.0f").format([-0.4])
  dyn("%.2f").format([2.675])
  dyn("%.2f").format([1.005])
  dyn("%.1f").format([0.25])
  dyn("%.1f").format([0.35])
  dyn("%.20f").format([0.1])
  dyn("%x %X %o %b").format([-255, 255, -8, -2])
  dyn("%x").format(["é"])
  dyn("%b").format([true])
  dyn("%s").format(["a", "b"])
`);

const words = (text: string) => fc.constantFrom(...text.trim().split(/\s+/));
const texts = (text: string) => words(text).map(it => `"${it.replaceAll("␣", " ")}"`);

const LEAVES = {
  int: words(`0 1 2 3 (-1) (-7) 100 1700000000 253402300800 (-62135596800) 9007199254740993
    9223372036854775807 (-9223372036854775808)`),
  small: words("0 1 2 3 (-1)"),
  uint: words("0u 1u 7u 9223372036854775808u 18446744073709551615u"),
  double: words(`0.0 (-0.0) 0.5 (-2.5) 3.0 0.1 1e-5 123456.0 1e6 1e21 1e308 9223372036854775807.0
    (-9223372036854775808.0) 18446744073709551615.0 (0.0/0.0) (1.0/0.0)`),
  text: fc.oneof(
    fc.constant('""'),
    texts(String.raw`a ab abab A,b, ␣a␣ é É😀a😀 \uffff a\n a\nb \u00a0a\ufeff İ ſ , 1`),
  ),
  number: texts(String.raw`1 +1 -0 007 0x10 0b1 1_0 1e3 1. .5 ␣1 1\n 1e999 Inf -infinity +nan NaN ٣
    9223372036854775808`),
  time: texts(`2024-02-29T23:30:00Z 2023-02-29T00:00:00Z 2024-02-30T00:00:00Z 2024-03-31T00:59:59.999Z
    2024-10-27T01:00:00Z 2024-12-31T23:00:00.000000001Z 2024-01-01T00:30:00+05:30 0001-01-01T00:00:00Z
    0050-06-01T12:00:00Z 1969-12-31T23:59:59.5Z 9999-12-31T23:59:59Z 2024-01-01T24:00:00Z
    2016-12-31T23:59:60Z 2024-01-01t00:00:00z 2024-01-01 2024-01-01T00:00:00+25:00`),
  length: texts(
    "0 1s -1.5s 90m 1h1ms .5h 1ns 1µs 1d 1 - 2562047h 2562048h 1.s +1m 1e3s 0.1234567891s",
  ),
  zone: texts(`UTC utc Europe/Berlin europe/berlin America/St_Johns Pacific/Kiritimati US/Pacific PST
    Etc/GMT+5 +02:00 -00:30 02:00 +24:00 +0200 Nowhere/City`),
  pattern: texts(String.raw`^a a$ ^.$ ^...$ (?i)é (?i)s (?s)a.b (?m)^b \\d \\w+$ \\s \\bb \\pL
    [[:upper:]] a{2} (?P<n>a) \\Qa\\E \\z a** (?=a) \\1 [^a] \\x{1F600} \\C`),
};

const GETTERS =
  "FullYear Month Date DayOfMonth DayOfWeek DayOfYear Hours Minutes Seconds Milliseconds";
const OPERATORS = {
  arithmetic: words("+ - * /"),
  sum: words("+ -"),
  order: words("< <= > >= == !="),
  getter: words(GETTERS),
  unit: words("Hours Minutes Seconds Milliseconds"),
};

/** Each `<name>` is filled with an expression of that type, or one of the words above. */
const FORMS = {
  int: `(<int> <arithmetic> <int>); (<int> % <int>); (-<int>); int(<double>); int(<uint>); int(dyn(<number>));
    int(<timestamp>); int(<duration>); size(<text>); <text>.indexOf(<text>); <text>.lastIndexOf(<text>);
    <text>.indexOf(<text>, <small>); <text>.lastIndexOf(<text>, <small>); size(<text>.split(<text>, <small>));
    <timestamp>.get<getter>(); <timestamp>.get<getter>(dyn(<zone>)); <duration>.get<unit>()`,
  uint: "(<uint> <arithmetic> <uint>); (<uint> % <uint>); uint(<int>); uint(<double>); uint(dyn(<number>))",
  double: "(<double> <arithmetic> <double>); double(<int>); double(<uint>); double(dyn(<number>))",
  text: `(<text> + <text>); <text>.charAt(<small>); <text>.substring(<small>); <text>.trim();
    <text>.substring(<small>, <small>); <text>.lowerAscii(); <text>.upperAscii(); strings.quote(<text>);
    <text>.replace(<text>, <text>, <small>); string(bytes(<text>)); [<text>, <text>].join(<text>)`,
  timestamp: "timestamp(dyn(<time>)); timestamp(<int>); (timestamp(dyn(<time>)) <sum> <duration>)",
  duration: `duration(dyn(<length>)); (duration(dyn(<length>)) <sum> duration(dyn(<length>)));
    (timestamp(dyn(<time>)) - timestamp(dyn(<time>)))`,
  bool: `<int> <order> <int>; dyn(<int>) <order> <double>; dyn(<uint>) <order> <int>; <double> <order> <double>;
    dyn(<double>) <order> <uint>; <text> <order> <text>; <timestamp> <order> <timestamp>;
    <duration> <order> <duration>; <text>.matches(dyn(<pattern>)); <text>.contains(<text>);
    <text>.startsWith(<text>); <text> in {<text>: null}; [<int>, <int>].exists(x, 7 / x > 0);
    [<int>, <int>].all(x, 7 / x > 0); [<int>, <int>].exists_one(x, 7 / x > 0)`,
};

function ofType(name: string, depth: number): fc.Arbitrary<string> {
  const leaf = ({ ...LEAVES, ...OPERATORS } as Record<string, fc.Arbitrary<string>>)[name];
  const forms = (FORMS as Record<string, string>)[name];
  if (!forms || (leaf && depth <= 0)) return leaf!;
  return fc.constantFrom(...forms.split(/;\s+/)).chain(form => {
    const pieces = form.split(/<(\w+)>/);
    const filled = pieces.map((it, at) => (at % 2 ? ofType(it, depth - 1) : fc.constant(it)));
    return fc.tuple(...filled).map(parts => parts.join(""));
  });
}

export const expressions = fc
  .constantFrom(...Object.keys(FORMS), "int", "int", "bool", "text")
  .chain(name => ofType(name, 1));
