// Pepr takes a review of up to 2 MiB, and an edit holds the request twice, each of up to 1.5 MiB.
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Server } from "node:https";
import getRawBody from "raw-body";
import { at, isRecord, textAt } from "../base/json";
import { authorPatch, type Write } from "../webhook/author";

/** Twice what the API server takes, and a little. */
const MOST_BYTES = 7 * 2 ** 20;

type Incoming = IncomingMessage & { body?: unknown };

/** Reads a review before Pepr is called. Express leaves a body alone that has been read already. */
export function takeLargeReviews(server: Server): void {
  const [pepr] = server.listeners("request") as [RequestListener];
  server.off("request", pepr).on("request", (request: Incoming, response: ServerResponse) => {
    const isAuthor = request.url?.startsWith("/author/");
    if (!isAuthor && !request.url?.startsWith("/validate/")) return pepr(request, response);
    readReview(request)
      .then(() => (isAuthor ? recordAuthor(request.body, response) : pepr(request, response)))
      .catch((error: unknown) => {
        // A caller that is still sending would not read the refusal.
        request.resume();
        response.writeHead(textAt(error, "type") === "entity.too.large" ? 413 : 400).end();
      });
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

async function readReview(request: Incoming): Promise<void> {
  const bytes = await getRawBody(request, { limit: MOST_BYTES });
  request.body = JSON.parse(bytes.toString());
  setSpecsAside(at(request.body, "request"), bytes.length);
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
