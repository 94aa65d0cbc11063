import { IndexedList } from "../../../capabilities/readiness/causes/lists";
import { Walk } from "../../../capabilities/readiness/causes/walk";
import { kindOf } from "../../../capabilities/readiness/identity";

const CLUSTER_SCOPED = /^(Node|StorageClass)/;

/** A walk over these objects. `asked` collects its wants, and `refuse` matches the kinds it may not read. */
export function walkOver(objects, { refuse = /^$/, asked = [], ...world } = {}) {
  const lists = new Map();
  const listOf = kind => {
    if (!lists.has(kind))
      lists.set(kind, new IndexedList(objects.filter(it => kindOf(it) === kind)));
    return lists.get(kind);
  };
  const read = want => {
    asked.push(want);
    if (refuse.test(want.kind)) return { refused: `may not list ${want.kind}` };
    const namespace = CLUSTER_SCOPED.test(want.kind) ? undefined : want.namespace;
    return listOf(want.kind).find({ namespace, query: want.query });
  };
  return new Walk({ read, ...world });
}
