import { at, isRecord, listAt } from "../../base/json";
import type { KubeObject } from "../objects";

/** What is done to each object before it is stored. Only sources with the same one share a watch. */
export interface Transform {
  id: string;
  /** Changes an object that has just been parsed. */
  apply(object: KubeObject): void;
}

/** A second copy of the object, as text. */
const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const CRD = "apiextensions.k8s.io/v1 CustomResourceDefinition";

/** `drop` is given what is at `path`, and changes nothing else. */
const BULK = [
  { type: "v1 ConfigMap", path: ["data"], drop: dropValues },
  { type: "v1 ConfigMap", path: ["binaryData"], drop: dropValues },
  { type: "v1 Secret", path: ["data"], drop: dropValues },
  { type: CRD, path: ["spec", "versions"], drop: dropSchemas },
];

/** Rules ask only whether a value is empty. */
function dropValues(data: unknown): void {
  if (isRecord(data)) for (const key of Object.keys(data)) data[key] &&= "x";
}

/** A schema can be a megabyte. Rules ask only whether it allows a status. */
function dropSchemas(versions: unknown): void {
  for (const version of listAt(versions)) {
    const fields = at(version, "schema", "openAPIV3Schema", "properties");
    for (const each of [fields, at(fields, "status", "properties")].filter(isRecord)) {
      for (const key of Object.keys(each).filter(key => key !== "status")) each[key] = {};
    }
  }
}

export const WHOLE: Transform = { id: "whole", apply: () => undefined };

/** Without what is bulky, and read by no built-in rule. */
export const TRIMMED: Transform = {
  id: "trimmed",
  apply(object) {
    delete object.metadata.annotations?.[LAST_APPLIED];
    for (const { type, path, drop } of BULK)
      if (type === `${object.apiVersion} ${object.kind}`) drop(at(object, ...path));
  },
};

/** Enough to tell whether an object exists. The API server is asked to send no more than metadata. */
export const METADATA: Transform = {
  id: "metadata",
  apply: object => void delete object.metadata.annotations,
};

/** Whether `TRIMMED` can change what is found at `path`. */
export function isTrimmed(apiVersion: string, kind: string, path: readonly unknown[]): boolean {
  const bulk = BULK.filter(({ type }) => type === `${apiVersion} ${kind}`).map(each => each.path);
  return [["metadata", "annotations", LAST_APPLIED], ...bulk].some(trimmed =>
    trimmed.slice(0, path.length).every((step, index) => step === path[index]),
  );
}
