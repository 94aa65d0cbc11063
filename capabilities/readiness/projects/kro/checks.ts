import { conditionsOf } from "../../../expr/conditions";
import { check, is } from "../../custom/checks";
import { BAD_WHEN_TRUE } from "../../custom/contradictions";

// A definition's author names them, so only the name tells whether True is good.
export const ownConditionsHold = check("each condition that names no trouble is True", object => {
  const types = conditionsOf(object).map(({ type }) => type);
  return is(...types.filter(type => !BAD_WHEN_TRUE.test(type)))(object);
});
