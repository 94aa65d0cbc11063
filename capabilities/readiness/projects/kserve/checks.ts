import { at } from "../../../base/json";
import { all, check, is, isIfPresent } from "../../custom/checks";

// Ready rests on the predictor and the ingress alone.
const PARTS = ["PredictorReady", "TransformerReady", "ExplainerReady", "LatestDeploymentReady"];

const partsReady = all(is("Ready"), isIfPresent(...PARTS));

export const partsReadyUnstamped = check(partsReady.says, object =>
  partsReady({ status: at(object, "status") }),
);
