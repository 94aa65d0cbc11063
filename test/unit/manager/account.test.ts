import { expect, it } from "vitest";
import { accountAnnotation, holderLostAccount } from "../../../capabilities/manager/account";

const ours = { username: "system:serviceaccount:pepr-system:waitrequest-watcher", uid: "new" };
const earlier = { ...ours, uid: "old" };

it.each([
  ["an earlier account of our name", accountAnnotation("a", earlier), true],
  ["our own account", accountAnnotation("a", ours), false],
  ["another name", accountAnnotation("a", { ...earlier, username: "other" }), false],
  ["a note that an earlier holder left", accountAnnotation("b", earlier), false],
  ["no note", undefined, false],
])("whether a Lease's holder has lost its account, given %s", (_, annotations, lost) => {
  const lease = { metadata: { annotations }, spec: { holderIdentity: "a" } };
  expect(holderLostAccount(lease, ours)).toBe(lost);
});
