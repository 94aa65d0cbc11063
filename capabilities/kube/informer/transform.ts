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

interface Bulk {
  /** Every field that `drop` changes is at or below one of these. */
  paths: string[][];
  drop(object: KubeObject): void;
}

/** Rules ask only whether a value is empty. */
const DATA: Bulk = {
  paths: [["data"], ["binaryData"]],
  drop(object) {
    for (const data of [at(object, "data"), at(object, "binaryData")].filter(isRecord)) {
      for (const key of Object.keys(data)) data[key] &&= "x";
    }
  },
};

/** A schema can be a megabyte. Rules ask only whether it allows a status. */
const SCHEMAS: Bulk = {
  paths: [["spec", "versions"]],
  drop(crd) {
    for (const version of listAt(crd, "spec", "versions")) {
      const fields = at(version, "schema", "openAPIV3Schema", "properties");
      for (const each of [fields, at(fields, "status", "properties")].filter(isRecord)) {
        for (const key of Object.keys(each).filter(key => key !== "status")) each[key] = {};
      }
    }
  },
};

const BULK = new Map([
  ["v1 ConfigMap", DATA],
  ["v1 Secret", DATA],
  ["apiextensions.k8s.io/v1 CustomResourceDefinition", SCHEMAS],
]);

export const WHOLE: Transform = { id: "whole", apply: () => undefined };

/** Without what is bulky, and read by no built-in rule. */
export const TRIMMED: Transform = {
  id: "trimmed",
  apply(object) {
    delete object.metadata.annotations?.[LAST_APPLIED];
    BULK.get(`${object.apiVersion} ${object.kind}`)?.drop(object);
  },
};

/** Enough to tell whether an object exists. The API server is asked to send no more than metadata. */
export const METADATA: Transform = {
  id: "metadata",
  apply: object => void delete object.metadata.annotations,
};

/** Whether `TRIMMED` can change what is found at `path`. */
export function isTrimmed(apiVersion: string, kind: string, path: readonly unknown[]): boolean {
  const bulk = BULK.get(`${apiVersion} ${kind}`)?.paths ?? [];
  return [["metadata", "annotations", LAST_APPLIED], ...bulk].some(trimmed =>
    trimmed.slice(0, path.length).every((step, index) => step === path[index]),
  );
}
