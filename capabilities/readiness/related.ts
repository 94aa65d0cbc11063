/** Other objects that bear on one object. A missing list has not been read. */
export interface Related {
  pods?: unknown[];
  replicaSets?: unknown[];
  /** Deployments, StatefulSets and DaemonSets. */
  workloads?: unknown[];
  /** The object of a custom kind that controls some pods, or their ReplicaSet. */
  customOwners?: unknown[];
  jobs?: unknown[];
  /** The ConfigMaps and Secrets of its release that its pods use. */
  configs?: unknown[];
  services?: unknown[];
  endpointSlices?: unknown[];
  nodes?: unknown[];
  clusterRoles?: unknown[];
  clusterServiceVersions?: unknown[];
  events?: unknown[];
  storageClasses?: unknown[];
}
