// What has been read of the cluster. Its calls grow with kinds, and not with objects.
import { groupBy, uniq } from "ramda";
import { errorText } from "../../capabilities/base/text";
import type { Caller } from "../../capabilities/kube/client";
import { hasCode } from "../../capabilities/kube/errors";
import {
  possibleGroups,
  qualifiedName,
  resolveKind,
  type APIResource,
  type Catalog,
  type KindName,
} from "../../capabilities/kube/kinds";
import { getObject, scan } from "../../capabilities/kube/list-watch";
import { nameSelector, type Collection, type KubeObject } from "../../capabilities/kube/objects";
import { IndexedList } from "../../capabilities/readiness/causes/lists";
import type { Answer, Want } from "../../capabilities/readiness/causes/world";

/** Of one kind. Past this many names its namespace is listed, and past this many of those, all. */
const MOST_NARROW = 4;
/** A list of these can be hundreds of megabytes, and one is wanted for each kind. */
const NEVER_LISTED = "customresourcedefinitions";
const DOWN = "their API does not answer";

/** What one list covers. */
interface Source extends Collection {
  resource: APIResource;
  name?: string;
}

/** After a refusal that is `forbidden`, a narrower source may still be allowed. */
type Outcome = IndexedList | { refused: string; forbidden?: boolean };

export class Snapshot {
  readonly #outcomes = new Map<string, Outcome>();
  readonly #resolved = new Map<string, APIResource[]>();
  /** By kind and width, the sources that have been wanted. */
  readonly #wanted = new Map<string, Set<string>>();

  /** `transform` gives what is kept of each object. */
  constructor(
    private readonly client: Caller,
    readonly catalog: Catalog,
    private readonly transform: (object: KubeObject) => KubeObject,
  ) {}

  resolve({ kind, apiVersion }: KindName): APIResource[] {
    const key = `${kind} ${apiVersion}`;
    const found = this.#resolved.get(key) ?? resolveKind(this.catalog, { kind, apiVersion });
    this.#resolved.set(key, found);
    return found;
  }

  read(want: Want): Answer {
    const found = this.resolve(want);
    const groups = found[0] ? [found[0].group] : possibleGroups(want);
    if (groups.some(group => this.catalog.unavailable.includes(group))) return { refused: DOWN };
    if (found.length !== 1) return [];
    const sources = this.#sourcesOf(want);
    const outcomes = sources.map(source => this.#outcomes.get(keyOf(source)));
    const list = outcomes.find(outcome => outcome instanceof IndexedList);
    if (list) return list.find({ query: want.query, namespace: sources.at(-1)!.namespace });
    const refusals = outcomes as Exclude<Outcome | undefined, IndexedList>[];
    return refusals.find(each => each && !each.forbidden) ?? refusals.at(-1);
  }

  /** Makes one list for each kind, in parallel. `wants` are those that `read` had no answer to. */
  async fetch(wants: Want[]): Promise<void> {
    const choices = wants.map(want => this.#sourcesOf(want));
    for (const sources of choices) {
      for (const [width, source] of sources.entries()) {
        const key = `${qualifiedName(source.resource)} ${width}`;
        this.#wanted.set(key, (this.#wanted.get(key) ?? new Set()).add(keyOf(source)));
      }
    }
    const chosen = new Map(choices.map(each => this.#choose(each)).map(it => [keyOf(it), it]));
    // What the list of a whole kind brings is not asked for again beside it.
    const due = [...chosen.values()].filter(
      source =>
        !wider(source).some(each => chosen.has(keyOf(each)) && keyOf(each) !== keyOf(source)),
    );
    await Promise.all(
      due.map(async source => this.#outcomes.set(keyOf(source), await this.#load(source))),
    );
  }

  /** One line for each reason, with the kinds that it keeps from being read. */
  describe(unread: { want: Want; refused: string }[]): string[] {
    const nameOf = ({ want }: { want: Want }): string =>
      this.resolve(want).map(qualifiedName)[0] ?? want.kind;
    return Object.entries(groupBy(({ refused }) => refused, unread)).map(
      ([why, some]) => `could not read ${uniq(some!.map(nameOf)).join(", ")}: ${why}`,
    );
  }

  /** Those that would answer it, widest first. */
  #sourcesOf(want: Want): Source[] {
    const resource = this.resolve(want)[0]!;
    const { fieldSelector, query } = want;
    const namespace = resource.namespaced ? want.namespace : undefined;
    return wider({ resource, fieldSelector, namespace, ...("name" in query && query) });
  }

  #choose(sources: Source[]): Source {
    const { resource } = sources[0]!;
    const isFew = (width: number): boolean =>
      resource.plural === NEVER_LISTED ||
      this.#wanted.get(`${qualifiedName(resource)} ${width}`)!.size <= MOST_NARROW;
    const narrowest = sources.findLastIndex((_, width) => width === 0 || isFew(width));
    return sources.slice(narrowest).find(source => !this.#outcomes.has(keyOf(source)))!;
  }

  async #load(source: Source): Promise<Outcome> {
    const objects: KubeObject[] = [];
    const each = (object: KubeObject): void => void objects.push(this.transform(object));
    const { name, namespace, resource } = source;
    const fieldSelector = name === undefined ? source.fieldSelector : nameSelector(name);
    try {
      await scan(this.client, { ...source, fieldSelector }, { each }).catch(async error => {
        // A role may grant `get` without `list`.
        if (name === undefined || !hasCode(error, 403)) throw error;
        const object = await getObject(this.client, source, name, new AbortController().signal);
        if (object) each(object);
      });
    } catch (error) {
      // On a list, 404 means that the kind is no longer served.
      if (hasCode(error, 404)) return new IndexedList([]);
      if (!hasCode(error, 403)) return { refused: errorText(error) };
      const place = namespace ? ` in namespace ${namespace}` : " in every namespace";
      const refused = `you may not list them${resource.namespaced ? place : ""}`;
      return { refused, forbidden: true };
    }
    return new IndexedList(objects);
  }
}

/** The whole kind, the source's namespace and its name, as far as it has those. */
function wider(source: Source): Source[] {
  const { resource, fieldSelector, namespace, name } = source;
  return [
    { resource, fieldSelector },
    ...(namespace ? [{ resource, fieldSelector, namespace }] : []),
    ...(name === undefined ? [] : [source]),
  ];
}

function keyOf({ resource, namespace, name, fieldSelector }: Source): string {
  return [qualifiedName(resource), resource.version, namespace, name, fieldSelector].join("/");
}
