// What the files of -f and -k hold, checked as far as is possible without a cluster.
import { WAIT_REQUESTS } from "../../capabilities/api/wait-request";
import { textAt } from "../../capabilities/base/json";
import { groupOf } from "../../capabilities/kube/kinds";
import { nameProblems, namespaceSlips, typeProblems } from "./identity";
import type { InputFlags } from "./options";
import { refusal } from "./problems";
import { readObjects, type Found, type Origin } from "./read-objects";
import { withoutServerFields } from "./server-fields";

export interface Manifest {
  /** Names the file and the object, for errors. */
  label: string;
  apiVersion: string;
  kind: string;
  /** Absent with generateName. */
  name?: string;
  namespace?: string;
  /** Without what the API server and the operator set. */
  body: Record<string, unknown>;
  origin: Origin;
  /** The value of --skip that names it. */
  skippedBy?: string;
}

export function isRequest({ apiVersion, kind }: Manifest): boolean {
  return kind === WAIT_REQUESTS.kind && groupOf(apiVersion) === WAIT_REQUESTS.group;
}

/** Every object that the flags name, in order. */
export async function readManifests(flags: InputFlags): Promise<Manifest[]> {
  return (await readObjects(flags)).map(toManifest);
}

function toManifest({ value, origin }: Found): Manifest {
  for (const check of [typeProblems, nameProblems, namespaceSlips]) {
    const problems = check(value);
    if (problems.length > 0) throw refusal(origin, problems);
  }
  const body = withoutServerFields(value as Record<string, unknown>);
  const [apiVersion, kind] = [body.apiVersion as string, body.kind as string];
  const name = textAt(body, "metadata", "name") || undefined;
  const shown = name ?? textAt(body, "metadata", "generateName");
  const namespace = textAt(body, "metadata", "namespace") || undefined;
  const label = `${origin.source}: ${kind}${shown ? `/${shown}` : ""}`;
  return { label, apiVersion, kind, name, namespace, body, origin };
}
