// What the flags for URLs add to each URL's target.
import { isNil, omit, reject, uniq } from "ramda";
import { at } from "../../capabilities/base/json";
import { quote } from "../../capabilities/base/text";
import { readCaFile } from "./ca-file";
import type { ForFlags } from "./flags";
import { readHeaderFlags } from "./headers";
import type { Target } from "./wait-line";

/** Replies that never have a body (RFC 9110, 15.3.5, 15.3.6 and 15.4.5). */
const BODILESS = [204, 205, 304];

/** Whether `--cel` has something of a database's to test: a query's rows, or Redis's INFO. */
function hasRows({ postgres, mysql, redis }: Target): boolean {
  return Boolean(redis ?? at(postgres ?? mysql, "query"));
}

/** Whether it always uses TLS. */
export function usesTls(target: Target): boolean {
  return Object.values(target).some(
    spec => at(spec, "tls") === true || /^https:/i.test(String(at(spec, "url"))),
  );
}

/** `endpoints` are the targets of the line's URLs. */
export function withProbeFlags(endpoints: Target[], flags: ForFlags): Target[] {
  const { cacert, insecure, expect } = flags;
  if (cacert && insecure) throw new Error("--insecure would ignore --cacert; keep one");
  // Rows and a JSON body differ in shape, so one test cannot be meant for both.
  const testsBody = endpoints.some(({ http }) => http) && !endpoints.some(hasRows);
  const http = httpFields(testsBody ? flags : { ...flags, cel: undefined });
  const ca = cacert && readCaFile(cacert);
  const own: Record<string, object> = { http, tcp: { expect } };
  return endpoints.map(target => {
    const [type, spec] = Object.entries(target)[0] as [string, { cel?: string }];
    const secure = usesTls(target);
    const added = {
      ...own[type],
      // An http URL may redirect to https.
      ca: secure || type === "http" ? ca : undefined,
      insecureSkipVerify: secure ? insecure : undefined,
    };
    return { [type]: { ...(testsBody ? omit(["cel"], spec) : spec), ...reject(isNil, added) } };
  });
}

export function celNotes(targets: Target[], { cel }: ForFlags): string[] {
  const mixed = cel && targets.some(hasRows) && targets.some(({ http }) => http);
  return mixed ? ["--cel tests the database; to test an HTTP body too, use a line of its own"] : [];
}

function httpFields({ status: codes, header, bodyContains, cel }: ForFlags): object {
  const status = codes && uniq(codes.flatMap(list => list.split(",")).map(statusOf));
  const bodyFlag = bodyContains ? "--body-contains" : cel && "--cel";
  if (bodyFlag && status?.every(code => BODILESS.includes(code)))
    throw new Error(`${bodyFlag} needs a body, and a reply with --status ${status[0]} has none`);
  const headers = header && readHeaderFlags(header);
  return { status, bodyContains, cel, localHeaders: headers && ((): object => headers) };
}

function statusOf(text: string): number {
  if (/^[2-5]\d\d$/.test(text.trim())) return Number(text);
  throw new Error(
    `--status: ${quote(text)} is not a code from 200 to 599; list each, like 200,401, or leave it out for any 2xx`,
  );
}
