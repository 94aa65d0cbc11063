import type { ClusterFlags } from "../cluster-flags";

export interface ReleaseFlags extends ClusterFlags {
  allNamespaces?: boolean;
  dryRun?: boolean;
}
