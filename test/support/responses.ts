// Model-written responses that make three clear points.

export const ROADS = [
  "Fix the potholes in our roads",
  "The roads are full of potholes",
  "Please repair the potholes",
  "Potholes need to be fixed",
  "Too many potholes on the roads",
  "Fill in the potholes on our streets",
  "Repair the potholes in the road",
  "The potholes should be mended",
];
export const RENT = [
  "Rent is too high",
  "Rents are far too expensive",
  "The cost of rent is too high",
  "Rent costs too much here",
  "Rents have become unaffordable",
  "Renting is too expensive",
  "Rent prices are too high",
  "Rents are way too high in this town",
];
export const LIBRARY = [
  "The library should open for longer",
  "Keep the library open later",
  "Longer opening hours at the library",
  "Extend the library's opening hours",
  "The library needs longer hours",
  "Let the library stay open later",
  "The library should stay open in the evening",
  "Make the library's hours longer",
];
export const THREE_POINTS = [...ROADS, ...RENT, ...LIBRARY];

export const textsOf = (topic, keyPoint) =>
  keyPoint.matches.map(({ responseId }) => topic.responses.find(({ id }) => id === responseId).text);
