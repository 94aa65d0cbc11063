// One pass over what has been read so far. It notes what else it wants. Pure.
import { memoizeWith } from "ramda";
import { textAt } from "../../capabilities/base/json";
import { isBuiltIn, qualifiedName } from "../../capabilities/kube/kinds";
import type { Cause } from "../../capabilities/readiness/causes/cause";
import { kindsNear } from "../../capabilities/readiness/causes/owners";
import { Walk } from "../../capabilities/readiness/causes/walk";
import type { Want } from "../../capabilities/readiness/causes/world";
import { definitionOf, type KindDefinition } from "../../capabilities/readiness/definition";
import { byEvents } from "../../capabilities/readiness/ended-jobs";
import { kindOf, namespaceOf } from "../../capabilities/readiness/identity";
import { parseTests } from "../../capabilities/readiness/judgement";
import { judgeObject, type Tests } from "../../capabilities/readiness/object";
import type { Related } from "../../capabilities/readiness/related";
import type { Result } from "../../capabilities/readiness/result";
import { resultLookups, type Lookup } from "../../capabilities/targets/resource/lookups";
import {
  jobEventsLookup,
  releaseLookups,
} from "../../capabilities/targets/resource/release-lookups";
import type { Snapshot } from "./snapshot";

const CRD = "CustomResourceDefinition.apiextensions.k8s.io";
const READY = parseTests({}, String);

/** What the command line adds to the rules. */
export type Given = Pick<Tests, "userRules" | "release">;

export class Look {
  readonly walk: Walk;
  /** The objects that were asked about, and exist. */
  readonly judged = new Set<unknown>();

  constructor(
    readonly snapshot: Snapshot,
    private readonly given: Given,
  ) {
    this.walk = new Walk({
      read: want => snapshot.read(want),
      kindsNear: memoizeWith(String, (group: string) => kindsNear(snapshot.catalog, group)),
      definitionOf: this.#definitionOf,
      userRules: given.userRules,
      mostParts: Infinity,
    });
  }

  /** Undefined if they have not been read, or may not be. */
  read(want: Want): readonly unknown[] | undefined {
    return this.walk.read(want);
  }

  /** None if a wait would take it as met, or if that rests on objects that cannot be read. */
  causesOf(object: unknown, own: Tests = READY): Cause[] {
    this.judged.add(object);
    const tests = { ...own, ...this.given, definition: this.#definitionOf(object) };
    const lookupsAfter = (known: Related): Lookup[] => [
      ...releaseLookups(object, tests, known),
      ...resultLookups(object, tests, known),
    ];
    const first = lookupsAfter({});
    // One object can lead to another.
    const related = this.#related(lookupsAfter(this.#related(first)));
    const result = judgeObject(object, { ...tests, related });
    if (result.state === "Met" || result.reason === "NeedsOtherObjects") return [];
    // Where the walk would judge the same, it shares its answer with every other way to the object.
    return this.walk.causesOf(object, first.length > 0 || own !== READY ? result : undefined);
  }

  /** What its Events tell of a Job that is not there. Its TTL may have removed it. */
  absentJob(job: unknown, result: Result): Result {
    const related = this.#related([jobEventsLookup(namespaceOf(job))]);
    return byEvents(
      { job, result, wall: this.given.release?.since ?? 0 },
      { ...READY, ...this.given, related },
    );
  }

  #related(lookups: Lookup[]): Related {
    const related: Related = {};
    const missing: (keyof Related)[] = [];
    for (const { role, source, query, optional } of lookups) {
      const { namespace, fieldSelector, resource } = source;
      const kind = qualifiedName(resource);
      const found = this.read({ kind, namespace, fieldSelector, query, guess: optional });
      if (found) related[role] = [...(related[role] ?? []), ...found];
      else missing.push(role);
    }
    for (const role of missing) related[role] = undefined;
    return related;
  }

  readonly #definitionOf = memoizeWith(
    (object: unknown) => `${textAt(object, "apiVersion")} ${kindOf(object)}`,
    (object: unknown): KindDefinition | undefined => {
      const [kind = "", apiVersion] = [textAt(object, "kind"), textAt(object, "apiVersion")];
      const [resource] = this.snapshot.resolve({ kind, apiVersion });
      if (!resource || resource.group === "waitrequest.dev") return undefined;
      if (isBuiltIn(resource.group)) return { statusless: !resource.hasStatusSubresource };
      const query = { name: qualifiedName(resource) };
      const [crd] = this.read({ kind: CRD, query, guess: true }) ?? [];
      return crd ? definitionOf(crd, resource.version) : undefined;
    },
  );
}
