import { toDotPath } from "zod/v4/core";

/** Keys and list indexes, from the outside in. */
export type Path = (string | number)[];

/** Like `targets[0].http.headers["X-Id"]`. */
export function fieldOf(path: readonly PropertyKey[]): string {
  return toDotPath(path);
}

export function pathOfField(field: string): Path {
  return [...field.matchAll(/\[(\d+)\]|\[("(?:\\.|[^"\\])*")\]|[^.[]+/g)].map(
    ([plain, index, quoted]) => {
      if (index) return Number(index);
      return quoted ? (JSON.parse(quoted) as string) : plain;
    },
  );
}
