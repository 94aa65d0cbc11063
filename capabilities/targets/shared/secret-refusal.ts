import { at, isRecord, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { ApiError } from "../../kube/errors";

const CAUSES: Record<number, string> = {
  401: "the credentials are not accepted",
  403: "a right is missing, or a quota or a policy forbids it",
  404: "it, or its namespace, does not exist",
  422: "a field is not valid, or a policy refuses it",
};

/**
 * The API server and its webhooks quote the values that they refuse. So for a Secret, this gives the
 * same error in our own words.
 */
export function safeRefusal<Thrown>(error: Thrown, manifest: unknown): Thrown | ApiError {
  const isSecret = textAt(manifest, "kind") === "Secret" && textAt(manifest, "apiVersion") === "v1";
  if (!isSecret || !(error instanceof ApiError)) return error;
  const cause = slipIn(manifest) ?? CAUSES[error.code];
  const message = `the API server answered HTTP ${error.code}${cause ? `: ${cause}` : ""}; its own words can quote the Secret, so see them with kubectl apply --dry-run=server`;
  return new ApiError(error.code, { message }, error.retryAfter);
}

function slipIn(secret: unknown): string | undefined {
  return ["stringData", "data"].flatMap(field => {
    const values = at(secret, field);
    return Object.entries(isRecord(values) ? values : {}).flatMap(([key, value]) => {
      if (value === null) return [];
      if (typeof value !== "string") return `${field}.${clip(key)} must be text, in quotes`;
      const isBase64 = /^[A-Za-z0-9+/\r\n]*[=\r\n]{0,4}$/.test(value);
      return field === "data" && !isBase64 ? `data.${clip(key)} must be base64` : [];
    });
  })[0];
}
