// The checks that the rules for custom kinds are built from. Paths are dotted, from the object's
// root.
export * from "./cel";
export * from "./check";
export * from "./conditions";
export * from "./counts";
export * from "./fields";
export * from "./freshness";
export * from "./parts";
export * from "./pauses";
