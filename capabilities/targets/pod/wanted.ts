import { blocked, type Blocked } from "./container";
import type { CopyFrom, FileSpec } from "./schema";
import { sha256 } from "./scripts";

export interface WantedFile {
  name: string;
  digest?: string;
  /** What to copy in when the digest differs. */
  content?: Buffer;
}

/** The files that a target asks for. `directory` ends in a slash. */
export interface Wanted {
  directory: string;
  files: WantedFile[];
}

export function sourceOf({ secret, configMap }: CopyFrom): ["Secret" | "ConfigMap", string] {
  return secret === undefined ? ["ConfigMap", configMap!] : ["Secret", secret];
}

/** `data` is the content of the source, if the spec names one. */
export function wantedBy(spec: FileSpec, data = new Map<string, Buffer>()): Wanted | Blocked {
  const { path, copyFrom } = spec;
  const digest = spec.sha256?.toLowerCase();
  const directory = path.slice(0, path.lastIndexOf("/") + 1);
  const name = path.slice(directory.length);
  if (!copyFrom) return { directory, files: [{ name, digest }] };

  const source = sourceOf(copyFrom).join(" ");
  if (copyFrom.key === undefined) {
    if (data.size === 0) return blocked("SourceEmpty", `${source} has no keys to copy`);
    const files = [...data.keys()].sort().map(key => copyOf(key, data.get(key)!));
    return { directory: name ? `${path}/` : path, files };
  }
  const content = data.get(copyFrom.key);
  if (!content) return blocked("KeyNotFound", `${source} has no key ${copyFrom.key}`);
  const file = copyOf(name, content);
  if (digest && digest !== file.digest) {
    const message = `key ${copyFrom.key} of ${source} does not match sha256, so it is not copied`;
    return blocked("SourceMismatch", message);
  }
  return { directory, files: [file] };
}

function copyOf(name: string, content: Buffer): WantedFile {
  return { name, content, digest: sha256(content) };
}
