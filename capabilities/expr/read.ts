export interface Read {
  /** Fields from the object's root, through lists. All that lies below the last one is read. */
  path: string[];
  /** Of the conditions on or below the path, only those of these types matter. Unset: all do. */
  types?: string[];
}
