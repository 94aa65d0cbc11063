import type { Readable } from "node:stream";
import { celWithRelease, urlWithRelease } from "../../expr/release";
import { finder, readBody } from "../shared/network/body";
import { probe } from "../shared/probe";
import { call, callReads, type Reply } from "./call";
import { isAwaited, judge } from "./judge";
import { httpProblems, httpSchema, type HttpSpec } from "./schema";

export const http = probe<HttpSpec, Reply>({
  schema: httpSchema,
  label,
  problems: httpProblems,
  reads: callReads,
  withRelease: (spec, release) => ({
    ...spec,
    url: urlWithRelease(spec.url, release),
    cel: celWithRelease(spec.cel, release),
    failOn: celWithRelease(spec.failOn, release),
  }),
  hasAlarm: spec => spec.failOn !== undefined,
  observe: (spec, scope) =>
    call(spec, scope, {
      awaits: status => isAwaited(spec, status),
      body: (status, stream) => neededBody(spec, status, stream),
      accepts: reply => judge(spec, reply).reason !== "WrongStatus",
    }),
  judge,
});

async function neededBody(spec: HttpSpec, status: number, body: Readable): Promise<Buffer> {
  const awaited = isAwaited(spec, status);
  if (spec.failOn !== undefined || (awaited && spec.cel !== undefined)) return readBody(body);
  if (awaited && spec.bodyContains !== undefined) return readBody(body, finder(spec.bodyContains));
  return Buffer.alloc(0);
}

/** Without the query, which can hold a token. */
function label({ url }: HttpSpec): string {
  if (!URL.canParse(url)) return "http";
  const { origin, pathname } = new URL(url);
  return origin + (pathname === "/" ? "" : pathname);
}
