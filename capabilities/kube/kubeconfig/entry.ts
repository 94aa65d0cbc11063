import { dirname, resolve } from "node:path";
import { at, isRecord, textAt } from "../../base/json";
import { errorText } from "../../base/text";
import { readBounded } from "./read-file";

/** One cluster, user or context of a kubeconfig. Errors name the field, and never show its value. */
export class Entry {
  constructor(
    readonly fields: unknown = {},
    /** Starts each error, like `config: user "ann": `. */
    readonly label = "",
    readonly file = "",
  ) {}

  problem(key: string, text: string): Error {
    return new Error(`${this.label}${key} ${text}`);
  }

  /** Go cannot tell an empty field from an absent one. */
  text(key: string): string | undefined {
    const value = at(this.fields, key) ?? "";
    if (typeof value === "object") throw this.problem(key, "must be text");
    return String(value) || undefined;
  }

  /** kubectl reads YAML 1.1. */
  flag(key: string): boolean {
    return /^(true|yes|y|on)$/i.test(this.text(key) ?? "");
  }

  list(key: string): unknown[] {
    const value = at(this.fields, key) ?? [];
    if (!Array.isArray(value)) throw this.problem(key, "must be a list");
    return value;
  }

  child(key: string): Entry | undefined {
    const value = at(this.fields, key) ?? undefined;
    if (value === undefined) return undefined;
    if (!isRecord(value)) throw this.problem(key, "must be a map");
    return new Entry(value, `${this.label}${key}.`, this.file);
  }

  /** A relative path starts at the file that holds it. */
  path(key: string): string | undefined {
    const path = this.text(key);
    return path && resolve(dirname(this.file), path);
  }

  /** What `KEY-data` holds, or else the file that `KEY` names, as it is now. */
  contents(key: string): Buffer | undefined {
    const data = this.text(`${key}-data`);
    if (data) return Buffer.from(data, "base64");
    const path = this.path(key);
    try {
      return path ? readBounded(path) : undefined;
    } catch (error) {
      const cause = textAt(error, "code") ?? errorText(error);
      throw this.problem(key, `names ${path}, which cannot be read (${cause})`);
    }
  }

  /** Null removes a field, and undefined leaves it. */
  with(changes: Record<string, unknown>): Entry {
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const fields = { ...(this.fields as object), ...Object.fromEntries(given) };
    return new Entry(fields, this.label, this.file);
  }
}
