import type { ClusterFlags } from "../cluster-flags";
import type { InputFlags } from "../input/options";

export interface WhyFlags extends ClusterFlags, InputFlags {
  selector?: string;
  allNamespaces?: boolean;
  rules?: string[];
  skip?: string[];
  logs?: boolean;
  output?: string;
}
