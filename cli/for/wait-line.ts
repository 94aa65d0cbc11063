import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Manifest } from "../input/manifests";

export interface Target {
  resource?: ResourceSpec;
  command?: string[];
  [type: string]: unknown;
}

export interface Line {
  /** A spec's fields apart from `targets`. Those left at their default are absent. */
  settings: Record<string, unknown>;
  targets: Target[];
  /** The WaitRequests in the manifests. Each runs with its own spec. */
  requests: Manifest[];
  /** All that -f and -k hold. One that is skipped still tells what the others are for. */
  manifests?: Manifest[];
  notes: string[];
}
