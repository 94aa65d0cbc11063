import { celWithRelease, urlWithRelease } from "../../expr/release";
import { LookError } from "../../kube/errors";
import { mayRead, maySend } from "../shared/access";
import { tlsReads } from "../shared/network/tls";
import { probe } from "../shared/probe";
import { tryLogin } from "../shared/refused-logins";
import type { LookScope } from "../target";
import { readHeaders } from "./headers";
import { judge } from "./judge";
import { fetchReply, type Reply } from "./look";
import { httpProblems, httpSchema, type HttpSpec } from "./schema";

export const http = probe<HttpSpec, Reply>({
  schema: httpSchema,
  label,
  problems: httpProblems,
  reads: (spec, scope) => [
    ...secretsOf(spec).flatMap(name => mayRead(scope, "secrets", name)),
    ...tlsReads(spec, scope),
    ...(spec.method === "POST" || spec.body !== undefined ? maySend(scope) : []),
  ],
  withRelease: (spec, release) => ({
    ...spec,
    url: urlWithRelease(spec.url, release),
    cel: celWithRelease(spec.cel, release),
    failOn: celWithRelease(spec.failOn, release),
  }),
  observe,
  judge,
});

async function observe(spec: HttpSpec, scope: LookScope): Promise<Reply> {
  const sent = await readHeaders(spec, scope.references);
  const { authorization = "" } = sent.headers;
  if (!/^basic /i.test(authorization)) return fetchReply(spec, sent, scope);
  const { origin, pathname } = new URL(spec.url);
  const attempt = async (): Promise<Reply> => {
    const reply = await fetchReply(spec, sent, scope);
    // Another origin was sent no password, so it has refused none.
    const refused = reply.status === 401 && (reply.redirectedTo?.origin ?? origin) === origin;
    if (!refused || judge(spec, reply).reason !== "WrongStatus") return reply;
    throw new LookError(
      "LoginRefused",
      "HTTP 401: the server refused the login; check the user and password",
    );
  };
  return tryLogin([origin, authorization], scope, attempt, pathname);
}

function secretsOf({
  headersSecret,
  headersFrom = {},
  basicAuth,
}: HttpSpec): (string | undefined)[] {
  const keys = [...Object.values(headersFrom), basicAuth?.userFrom, basicAuth?.passwordFrom];
  return [...new Set([headersSecret, ...keys.map(key => key?.secret)])];
}

/** Without the query, which can hold a token. */
function label({ url }: HttpSpec): string {
  if (!URL.canParse(url)) return "http";
  const { origin, pathname } = new URL(url);
  return origin + (pathname === "/" ? "" : pathname);
}
