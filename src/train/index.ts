// key-point-analysis/train

export { type PairTrainSettings, trainPairs } from "./own-pairs.js";
export { type TrainSettings, trainRecipe } from "./train.js";
