// Discovery and its readers take the API server at its word, which another cluster's has not earned.
import { at, isRecord } from "../../base/json";
import { LookError } from "../../kube/errors";

type Check = (value: unknown) => boolean;

// Not zod, which would go on to list each of a million faults.
const word: Check = value => typeof value === "string" && value.length <= 253;
const maybe =
  (check: Check): Check =>
  value =>
    value === undefined || check(value);
const listOf = (check: Check): Check => maybe(value => Array.isArray(value) && value.every(check));
const having =
  (fields: Record<string, Check>): Check =>
  value =>
    isRecord(value) && Object.entries(fields).every(([key, check]) => check(at(value, key)));

const resource = having({
  ...{ resource: word, scope: word, singularResource: maybe(word) },
  responseKind: maybe(having({ kind: word })),
  ...{ shortNames: listOf(word), categories: listOf(word) },
  verbs: value => listOf(word)(value ?? []),
  subresources: listOf(having({ subresource: word })),
});
const group = having({
  metadata: maybe(having({ name: maybe(word) })),
  versions: listOf(having({ version: word, resources: listOf(resource) })),
});
const groupList = having({ items: listOf(group) });

export function checkDiscovery(reply: unknown): void {
  if (!groupList(reply))
    throw new LookError("ApiError", "the reply is not an API server's discovery");
}
