// Messages are written for the command line. The page has a field for most flags, and names that in their place.

const FIELDS: readonly (readonly [flag: string, field: string])[] = [
  ["--header-row 0", "0 for “Header starts on row”"],
  ["--model multilingual", "the multilingual model"],
  ["--text-column", "“Columns to analyse”"],
  ["--id-column", "“Ids”"],
  ["--topic-column", "“Topics”"],
  ["--stance-column", "“Sides”"],
  ["--weight-column", "“Weights”"],
  ["--header-rows", "“Rows in the header”"],
  ["--header-row", "“Header starts on row”"],
  ["--input-format", "“Format”"],
  ["--encoding", "“Encoding”"],
  ["--separator", "“Separator”"],
  ["--sheet", "“Sheet”"],
  ["--topic", "“The question or motion”"],
  ["--keep-non-answers", "“Count non-answers”"],
  ["--by language", "Comparing groups by language"],
  ["--by", "“Compare groups by”"],
  ["--codebook", "“Codebook”"],
];

/** Whoever runs the server can act on these. */
const SERVER_FLAG = /^--(?:max-upload|dir|model)$/;

/** Advice about a flag that the page lacks is left out. Quoted text is the user's own, and is not touched. */
export function inPageTerms(message: string): string {
  const quoted: string[] = [];
  let text = message.replace(/"(?:[^"\\]|\\.)*"/g, (own) => `\0${quoted.push(own) - 1}\0`);
  for (const [flag, field] of FIELDS) text = text.replace(new RegExp(`${flag}(?![\\w-])`, "g"), field);
  const hasFlag = (part: string): boolean =>
    (part.match(/--[a-z][a-z-]*/g) ?? []).some((flag) => !SERVER_FLAG.test(flag));
  return text
    .replace(/ \([^()]*\)/g, (aside) => (hasFlag(aside) ? "" : aside))
    .split(/(?<=\.) /)
    .filter((sentence, place) => place === 0 || !hasFlag(sentence))
    .join(" ")
    .replace(/\0(\d+)\0/g, (_, place) => quoted[place]!);
}
