// The values of -H. Any part of one may be a credential, so an error quotes only a valid name.
import { quote } from "../../capabilities/base/text";
import { headerProblem, MOST_HEADERS } from "../../capabilities/targets/http/schema";

/** A server takes one of each, so two cannot be joined into a list. */
const SINGLE = /^(host|(proxy-)?authorization|content-type|user-agent)$/;

/** By lower-case name. A name that comes again adds to its list (RFC 9110, 5.3). */
export function readHeaderFlags(lines: string[]): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [name, value] of lines.map(headerOf)) {
    const earlier = headers.get(name);
    if (earlier && SINGLE.test(name)) refuse(`${quote(name)} is given twice; keep one`);
    headers.set(name, earlier ? [earlier, value].join(name === "cookie" ? "; " : ", ") : value);
  }
  if (headers.size > MOST_HEADERS) refuse(`over the limit of ${MOST_HEADERS} headers`);
  return Object.fromEntries(headers);
}

function headerOf(line: string, index: number): [name: string, value: string] {
  // "$(cat token)" keeps the CR of a file from Windows.
  const [, name, rest = ""] = /^([\w!#$%&'*+.^`|~-]{1,253}):(.*)$/s.exec(line.trim()) ?? [];
  if (!name) refuse(`number ${index + 1} must be written like 'Name: value', in quotes`);
  const value = rest.trim();
  const problem = headerProblem(name, value);
  if (problem) refuse(problem);
  if (value === "" || /^authorization: *(bearer|basic)$/i.test(line.trim()))
    refuse(`${quote(name)} has no value; check that its variable is set, and that it is in quotes`);
  return [name.toLowerCase(), value];
}

function refuse(why: string): never {
  throw new Error(`--header: ${why}`);
}
