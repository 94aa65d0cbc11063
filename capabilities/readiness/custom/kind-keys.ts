/** `A,B.group` is `A.group` and `B.group`. */
export function keysOf({ kinds }: { kinds: string }): string[] {
  const [names = "", ...group] = kinds.split(".");
  return names.split(",").map(name => [name, ...group].join("."));
}

/** The keys that cover `Kind.group`, most specific first: its own, its group's, a domain's. */
export function keysCovering(kind: string): string[] {
  const [name, ...labels] = kind.split(".");
  const domains = labels.map((_, index) => `**.${labels.slice(index).join(".")}`);
  return [kind, `*.${labels.join(".")}`, ...domains.flatMap(key => [`${name}.${key}`, key])];
}
