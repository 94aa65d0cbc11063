import { clip, trim } from "../../base/text";
import { promqlWithRelease } from "../../expr/promql";
import { urlWithRelease } from "../../expr/release";
import { call, callReads, type Reply } from "../http/call";
import type { CallSpec } from "../http/schema";
import { readBody } from "../shared/network/body";
import { probe } from "../shared/probe";
import { judge } from "./judge";
import { prometheusProblems, prometheusSchema, type PrometheusSpec } from "./schema";

/** nginx and Apache refuse a request line over 8 KiB. */
const LONGEST_GET = 7_000;
const FORM = "application/x-www-form-urlencoded";

export const prometheus = probe<PrometheusSpec, Reply>({
  schema: prometheusSchema,
  label: ({ query }) => clip(query.replace(/\s+/g, " ")),
  problems: prometheusProblems,
  reads: (spec, scope) => callReads(callOf(spec), scope),
  withRelease: (spec, release) => ({
    ...spec,
    url: urlWithRelease(spec.url, release),
    query: promqlWithRelease(spec.query, release),
  }),
  hasAlarm: () => true,
  messageMoves: true,
  observe: (spec, scope) =>
    call(callOf(spec), scope, {
      awaits: status => status === 200,
      body: (_, stream) => readBody(stream),
    }),
  judge,
});

/** A GET where it can be: some gateways let readers make no other call. */
function callOf(spec: PrometheusSpec): CallSpec {
  const url = new URL(spec.url);
  const prefix = trim(url.pathname, /\//).replace(/(^|\/)api\/v1(\/query)?$/, "");
  url.pathname = `${prefix}/api/v1/query`;
  const form = new URLSearchParams({ query: spec.query }).toString();
  if (url.href.length + form.length <= LONGEST_GET)
    return { ...spec, url: url.href, parameters: form };
  return { ...spec, url: url.href, method: "POST", body: form, contentType: FORM };
}
