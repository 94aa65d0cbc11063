import { at, isRecord } from "../../../base/json";
import { check, field } from "../../custom/checks";

const stateAccepted = field("status.state", "Accepted", 1);

// Gloo writes one status for each installation, or in old releases a single one. The state is a
// name, or its number.
export const accepted = check("each installation's state is Accepted", object => {
  const statuses = at(object, "status", "statuses");
  const reports = Object.entries(isRecord(statuses) ? statuses : {});
  for (const [installation, status] of reports) {
    const result = stateAccepted({ status });
    if (result) return { ...result, message: `${installation}: ${result.message}` };
  }
  return reports.length > 0 ? undefined : stateAccepted(object);
});
