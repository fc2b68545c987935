// What no adapter may be trained on, so that the figures measured on it mean something.

import { KpaError } from "../../core/errors.js";

/** By subject, because other data sets word the same motions differently. */
const RESERVED = [
  // ArgKP test
  /vaccin|social media|social network|facebook|good country to live/i,
  // ArgKP dev, and four topics of its train split that are left out for choosing settings
  /austerity|affirmative action|bear arms|gun control|handgun|school uniform/i,
  /abandon marriage|marriage is an outdated|atheis|sex selection|subsidi[sz]e journalism/i,
  // matches/dev.csv, and the survey answers that give final scores
  /bowling green|learning R\b|111 service|^What was good\?|^What could we do better\?|^Austin 2016$/i,
];

export const isReserved = (topic: string): boolean => RESERVED.some((pattern) => pattern.test(topic));

export function assertTrainable(examples: Iterable<{ topic: string; split?: string }>): void {
  for (const { topic, split } of examples) {
    if (split === "test" || isReserved(topic)) {
      throw new KpaError(`"${topic}" is reserved for evaluation. Take it out of the recipe's training data.`);
    }
  }
}
