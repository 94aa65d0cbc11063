import { nearest } from "../../capabilities/base/nearest";
import { quote } from "../../capabilities/base/text";
import type { Caller } from "../../capabilities/kube/client";
import { hasCode } from "../../capabilities/kube/errors";
import { list } from "../../capabilities/kube/list-watch";
import { pathOf } from "../../capabilities/kube/objects";

const NAMESPACES = { resource: { group: "", version: "v1", plural: "namespaces" } };

/** False too where the caller may not ask. */
export function isMissing(client: Caller, namespace: string): Promise<boolean> {
  return client.call({ path: pathOf(NAMESPACES, namespace) }).then(
    () => false,
    (error: unknown) => hasCode(error, 404),
  );
}

/** `planned` are namespaces that are about to be created. */
export async function noSuchNamespace(
  client: Caller,
  namespace: string,
  planned: string[] = [],
): Promise<Error> {
  const items = await list(client, NAMESPACES).catch(() => []);
  const slip = nearest(namespace, [...items.map(({ metadata }) => metadata.name), ...planned]);
  const fix = slip ? `did you mean ${quote(slip)}?` : "correct the name, or create it first";
  return new Error(`namespace ${quote(namespace)} does not exist: ${fix}`);
}
