import { resource } from "./resource";

/** Every target type, under the field that selects it. */
export const TARGET_TYPES = {
  resource,
};

export type TargetTypeName = keyof typeof TARGET_TYPES;

export const TARGET_TYPE_NAMES = Object.keys(TARGET_TYPES) as TargetTypeName[];
