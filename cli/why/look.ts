// One pass over what has been read so far. It notes what else it wants. Pure.
import { memoizeWith } from "ramda";
import { textAt } from "../../capabilities/base/json";
import { isBuiltIn, qualifiedName } from "../../capabilities/kube/kinds";
import type { Cause } from "../../capabilities/readiness/causes/cause";
import { kindsNear } from "../../capabilities/readiness/causes/owners";
import { Walk } from "../../capabilities/readiness/causes/walk";
import type { Want } from "../../capabilities/readiness/causes/world";
import type { RuleSet } from "../../capabilities/readiness/custom/rule-set";
import { definitionOf, type KindDefinition } from "../../capabilities/readiness/definition";
import { kindOf } from "../../capabilities/readiness/identity";
import { parseTests } from "../../capabilities/readiness/judgement";
import { judgeObject, type Tests } from "../../capabilities/readiness/object";
import type { Related } from "../../capabilities/readiness/related";
import { resultLookups } from "../../capabilities/targets/resource/lookups";
import type { Snapshot } from "./snapshot";

const CRD = "CustomResourceDefinition.apiextensions.k8s.io";
const READY = parseTests({}, String);

export class Look {
  readonly walk: Walk;
  /** The objects that were asked about, and exist. */
  readonly judged = new Set<unknown>();

  constructor(
    readonly snapshot: Snapshot,
    private readonly userRules?: RuleSet,
  ) {
    this.walk = new Walk({
      read: want => snapshot.read(want),
      kindsNear: memoizeWith(String, (group: string) => kindsNear(snapshot.catalog, group)),
      definitionOf: this.#definitionOf,
      userRules,
    });
  }

  /** Undefined if they have not been read, or may not be. */
  read(want: Want): readonly unknown[] | undefined {
    const answer = this.snapshot.read(want);
    if (!answer) this.walk.wants.push(want);
    else if ("refused" in answer) this.walk.unread.push({ want, refused: answer.refused });
    else return answer;
    return undefined;
  }

  /** None if a wait would take it as met, or if that rests on objects that cannot be read. */
  causesOf(object: unknown, own: Tests = READY): Cause[] {
    this.judged.add(object);
    const tests = { ...own, userRules: this.userRules, definition: this.#definitionOf(object) };
    // Asked so, the walk shares its answer with every other way that leads to the object.
    if (own === READY && resultLookups(object, tests).length === 0)
      return this.walk.causesOf(object);
    // One object can lead to another.
    const related = this.#relatedTo(object, tests, this.#relatedTo(object, tests));
    const result = judgeObject(object, { ...tests, related });
    if (result.state === "Met" || result.reason === "NeedsOtherObjects") return [];
    return this.walk.causesOf(object, result);
  }

  #relatedTo(object: unknown, tests: Tests, known?: Related): Related {
    const related: Related = {};
    const missing: (keyof Related)[] = [];
    for (const { role, source, query, optional } of resultLookups(object, tests, known)) {
      const { namespace, resource } = source;
      const found = this.read({ kind: qualifiedName(resource), namespace, query, guess: optional });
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
