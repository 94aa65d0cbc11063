import * as z from "zod";
import { isCredentialName } from "../../base/redact";
import { quote } from "../../base/text";
import { compileCel } from "../../expr/cel";
import { nameField, secretKey } from "../shared/database/login";
import { exactlyOne, problemIf, subdomainName, syntaxProblems, under } from "../shared/fields";
import { hostProblems } from "../shared/network/address";
import { hostOf } from "../shared/network/connection";
import { urlProblem } from "../shared/network/request";
import { tlsFields, tlsProblems } from "../shared/network/tls";
import type { FieldError } from "../target";

export const MOST_HEADERS = 32;
const MANAGED_HEADERS = /^(accept-encoding|connection|content-length|transfer-encoding|upgrade)$/i;
const CREDENTIAL_HEADERS = /^((proxy-)?authorization|cookie)$/i;
const FROM_SECRETS = ["headersSecret", "headersFrom", "basicAuth"] as const;

// The URL says whether to use TLS.
const { tls, ...httpsFields } = tlsFields;

const textKey = secretKey.extend({
  key: secretKey.shape.key.describe("The key whose value is used, without a final line break."),
});

/** The credentials and TLS of a call. */
export const callFields = {
  headers: z.record(z.string(), z.string().max(4096)).optional().describe("Headers to send."),
  headersSecret: subdomainName
    .optional()
    .describe("A Secret in the request's namespace. Each key is sent as a header."),
  headersFrom: z
    .record(z.string(), textKey)
    .optional()
    .describe("Headers to send, each from a Secret: Header-Name: {secret, key}."),
  basicAuth: z
    .object({
      user: nameField.optional().describe("Who logs in."),
      userFrom: textKey.optional().describe("The user, from a Secret's key."),
      passwordFrom: textKey.describe("The password, from a Secret's key."),
    })
    .optional()
    .describe("A login for HTTP basic authentication."),
  ...httpsFields,
};

export const httpSchema = z
  .object({
    url: z
      .string()
      .max(2048)
      .describe("What to call. A short host name is a Service in the request's namespace."),
    method: z.enum(["GET", "HEAD", "POST"]).optional().describe("Default: GET."),
    body: z.string().max(16_384).optional().describe("Text to send as the body."),
    status: z
      .array(z.number().int().min(200).max(599))
      .min(1)
      .max(32)
      .optional()
      .describe("Status codes that count. Default: any 2xx. A listed redirect is not followed."),
    bodyContains: z
      .string()
      .min(1)
      .max(4096)
      .optional()
      .describe("Text that the body's first 1 MiB must hold."),
    cel: z
      .string()
      .max(4096)
      .optional()
      .describe('A CEL test over the JSON body, which is self: self.status == "UP".'),
    failOn: z
      .string()
      .max(4096)
      .optional()
      .describe("A CEL test over the JSON body that fails the target."),
    ...callFields,
  })
  .describe("Waits until a URL gives a matching reply.");

export type HttpSpec = z.infer<typeof httpSchema> & {
  /** From the command line. A function, so that no file can set it and no output can hold it. */
  localHeaders?: () => Record<string, string>;
};

/** What is sent, without what is expected back. */
export type CallSpec = Omit<HttpSpec, "status" | "bodyContains" | "cel" | "failOn"> & {
  /** Encoded, and added to those of `url`. Unlike those, they are not taken for credentials. */
  parameters?: string;
  contentType?: string;
};

export function httpProblems(spec: HttpSpec): FieldError[] {
  return [
    ...callProblems(spec, "http://api:8080/ready"),
    ...(["cel", "failOn"] as const).flatMap(field => {
      const source = spec[field];
      return source === undefined ? [] : syntaxProblems(field, () => compileCel(source));
    }),
    ...(["body", "bodyContains", "cel", "failOn"] as const).flatMap(field =>
      problemIf(
        spec.method === "HEAD" && spec[field] !== undefined,
        field,
        "cannot be used with HEAD, which has no body; remove it, or change method",
      ),
    ),
  ];
}

export function callProblems(spec: CallSpec, exampleUrl: string): FieldError[] {
  return [
    ...urlProblems(spec.url, exampleUrl),
    ...httpsProblems(spec),
    ...headersProblems("headers", Object.entries(spec.headers ?? {})),
    ...headersProblems(
      "headersFrom",
      Object.keys(spec.headersFrom ?? {}).map(name => [name, ""]),
    ),
    ...basicAuthProblems(spec),
  ];
}

function headersProblems(field: string, entries: [string, string][]): FieldError[] {
  return [
    ...problemIf(entries.length > MOST_HEADERS, field, `is over the limit of ${MOST_HEADERS}`),
    ...entries.slice(0, MOST_HEADERS).flatMap(([name, value]) => {
      const problem = headerProblem(name, value);
      return problemIf(problem, field, problem ?? "");
    }),
  ];
}

function basicAuthProblems({ basicAuth, headers, headersFrom }: CallSpec): FieldError[] {
  if (!basicAuth) return [];
  const names = Object.keys({ ...headers, ...headersFrom });
  return under("basicAuth", [
    ...exactlyOne(basicAuth, ["user", "userFrom"]),
    ...problemIf(/[:\p{Cc}]/u.test(basicAuth.user ?? ""), "user", 'must be one line, with no ":"'),
    ...problemIf(
      names.some(name => /^authorization$/i.test(name)),
      "",
      "cannot be set with an Authorization header; keep one",
    ),
  ]);
}

/** Whoever may read the request, or the repository that it comes from, can read these. */
export function inlineCredentials({ url, headers = {} }: CallSpec): FieldError[] {
  const advice =
    "which anyone who reads this request can see; keep it in a Secret, and use headersFrom or basicAuth";
  const found = (field: string, names: string[]): FieldError[] =>
    names
      .filter(isCredentialName)
      .map(name => ({ field, message: `${quote(name)} looks like a credential, ${advice}` }));
  const parameters = URL.canParse(url) ? [...new Set(new URL(url).searchParams.keys())] : [];
  return [...found("headers", Object.keys(headers)), ...found("url", parameters)];
}

function httpsProblems(spec: CallSpec): FieldError[] {
  if (!URL.canParse(spec.url)) return [];
  const secure = new URL(spec.url).protocol === "https:";
  const signsIn = Object.keys(spec.headers ?? {}).some(name => CREDENTIAL_HEADERS.test(name));
  return tlsProblems(
    // With an http URL, caConfigMap still serves a redirect to https.
    { ...spec, tls: secure, caConfigMap: secure ? spec.caConfigMap : undefined },
    signsIn ? [...FROM_SECRETS, "headers"] : FROM_SECRETS,
    "an https url",
  );
}

function urlProblems(text: string, example: string): FieldError[] {
  if (!URL.canParse(text)) return [{ field: "url", message: `must be like ${example}` }];
  const url = new URL(text);
  const problem = urlProblem(url);
  if (!problem) return hostProblems("url", hostOf(url));
  const fix = url.username || url.password ? "; use basicAuth, headersFrom or headersSecret" : "";
  return [{ field: "url", message: problem + fix }];
}

/** Never quotes the value. */
export function headerProblem(name: string, value: string): string | undefined {
  if (!/^[\w!#$%&'*+.^`|~-]{1,253}$/.test(name)) return `${quote(name)} is not a header name`;
  if (MANAGED_HEADERS.test(name)) return `${quote(name)} is WaitRequest's to set; remove it`;
  return /^[\t -~]*$/.test(value) ? undefined : `${quote(name)} must be one line of ASCII text`;
}
