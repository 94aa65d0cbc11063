// Pepr takes a review of up to 2 MiB, and an edit holds the request twice, each of up to 1.5 MiB.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Server } from "node:https";
import { at, isRecord, textAt } from "../base/json";
import { authorPatch, type Write } from "../webhook/author";

/** Twice what the API server takes, and a little. */
const MOST_BYTES = 7 * 2 ** 20;

type Incoming = IncomingMessage & { body?: unknown };

/** Reads a review before Pepr is called. Express leaves a body alone that has been read already. */
export function takeLargeReviews(server: Server): void {
  const [pepr] = server.listeners("request") as [RequestListener];
  server.off("request", pepr).on("request", (request: Incoming, response: ServerResponse) => {
    if (request.url?.startsWith("/author/"))
      readReview(request, response, () => recordAuthor(request.body, response));
    else if (request.url?.startsWith("/validate/"))
      readReview(request, response, () => pepr(request, response));
    else pepr(request, response);
  });
}

/** Not a Pepr mutation, which would annotate the request and copy all of it. It reads nothing. */
function recordAuthor(body: unknown, response: ServerResponse): void {
  const specs = at(body, "request", "specs") as Specs | undefined;
  const user = at(body, "request", "userInfo");
  if (!specs || !isRecord(user)) return void response.writeHead(400).end();
  const patch = Buffer.from(JSON.stringify(authorPatch(specs, user))).toString("base64");
  const uid = at(body, "request", "uid");
  response.writeHead(200, { "content-type": "application/json" }).end(
    JSON.stringify({
      apiVersion: "admission.k8s.io/v1",
      kind: "AdmissionReview",
      response: { uid, allowed: true, patchType: "JSONPatch", patch },
    }),
  );
}

function readReview(request: Incoming, response: ServerResponse, next: () => void): void {
  let chunks: Buffer[] = [];
  let size = 0;
  request.on("data", (chunk: Buffer) => {
    if ((size += chunk.length) <= MOST_BYTES) chunks.push(chunk);
  });
  request.on("end", () => {
    if (size > MOST_BYTES) return void response.writeHead(413).end();
    try {
      request.body = JSON.parse(Buffer.concat(chunks).toString());
      chunks = [];
      setSpecsAside(at(request.body, "request"), size);
      next();
    } catch {
      response.writeHead(400).end();
    }
  });
}

/** What `takeLargeReviews` adds to the review of a WaitRequest. */
export interface Specs extends Write {
  /** Of the whole review. */
  bytes: number;
}

/** Pepr makes a deep copy of `object` in one go, which for a large spec holds up every other review. */
function setSpecsAside(review: unknown, bytes: number): void {
  if (!isRecord(review) || textAt(review, "kind", "kind") !== "WaitRequest") return;
  const [spec, oldSpec] = [at(review, "object", "spec"), at(review, "oldObject", "spec")];
  review.specs = {
    spec,
    oldSpec,
    metadata: at(review, "object", "metadata"),
    oldMetadata: at(review, "oldObject", "metadata"),
    bytes,
  } satisfies Specs;
  for (const key of ["object", "oldObject"]) {
    const [name, namespace] = ["name", "namespace"].map(it => at(review, key, "metadata", it));
    if (review[key]) review[key] = { metadata: { name, namespace } };
  }
}
