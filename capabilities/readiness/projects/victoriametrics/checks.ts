import { check, field, has } from "../../custom/checks";

const CURRENT = "status.updateStatus";

// Older releases have a name for it that depends on the kind.
const NAMES = [CURRENT, "status.clusterStatus", "status.singleStatus", "status.status"];

export const operational = check(`${CURRENT} is operational`, object =>
  field(NAMES.find(path => has(path)(object)) ?? CURRENT, "operational")(object),
);
