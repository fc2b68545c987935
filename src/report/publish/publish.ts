// The report for publication with names masked, and the list of what was masked.
import { compare } from "../../core/collections.js";
import type { Result } from "../../core/result.js";
import { loadEntityTagger } from "../../models/entities.js";
import type { HubMonitor } from "../../models/remote.js";
import { detectLanguages, ENGLISH, languageName } from "../../text/language.js";
import { pagePieces } from "../html.js";
import type { Found } from "./contacts.js";
import { type Finder, findByPattern, foundIn, mask, type Passage } from "./mask.js";
import { findNames } from "./names.js";
import { publishedData, WITHOUT_NAMES } from "./page.js";

export interface PublishOptions extends HubMonitor {
  /** Leave names showing, and load no model. Default: false. */
  keepNames?: boolean;
  /** Default: every core. */
  threads?: number;
}

export interface Publication {
  html: string;
  /** Each distinct text that was masked, by kind. It is for the publisher to check, and is not in the page. */
  masked: { kind: Found["kind"]; text: string }[];
  /** Where masking can't be relied on. */
  warnings: string[];
}

const KINDS: Found["kind"][] = ["name", "address", "phone", "e-mail"];

/** Downloads the model that finds names the first time. */
export async function publishReport(result: Result, options: PublishOptions = {}): Promise<Publication> {
  const passages = shownPassages(result);
  const responses = result.topics.flatMap((topic) => topic.responses.map(({ text }) => text));
  const find = options.keepNames ? findByPattern : await findWithModel(passages, responses, options);
  const languages = options.keepNames ? "" : otherLanguages(passages, responses);
  const caveat = `Names are looked for in English only, so those in ${languages} text may still show.`;

  const data = publishedData(result, {
    mask: (passage) => mask(passage, find),
    notes: options.keepNames
      ? WITHOUT_NAMES.notes
      : [
          "Software masked the names, street addresses, e-mail addresses and phone numbers that it found.",
          ...(languages ? [caveat] : []),
        ],
  });
  return {
    html: [...pagePieces(data)].join(""),
    masked: listMasked(passages, find),
    warnings: languages ? [`${caveat} Read every quote and key point in ${languages} before you publish.`] : [],
  };
}

/** The page is built once without masking, since only its own passages need to be read. */
function shownPassages(result: Result): Passage[] {
  const passages: Passage[] = [];
  const record = (passage: Passage): string => {
    passages.push(passage);
    return passage.text.slice(passage.start, passage.end);
  };
  publishedData(result, { mask: record, notes: [] });
  return passages;
}

async function findWithModel(passages: Passage[], responses: string[], options: PublishOptions): Promise<Finder> {
  const tagger = await loadEntityTagger(options);
  try {
    return await findNames(passages, responses, tagger, options);
  } finally {
    await tagger.close();
  }
}

/** Such as "German or Chinese". Empty if all the passages are in English. */
function otherLanguages(passages: readonly Passage[], responses: readonly string[]): string {
  const { languageOf } = detectLanguages(responses);
  const codes = new Set(passages.map(({ text }) => languageOf(text)));
  codes.delete(ENGLISH);
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format([...codes].map(languageName).sort(compare));
}

function listMasked(passages: readonly Passage[], find: Finder): Publication["masked"] {
  const all = passages.flatMap((passage) =>
    foundIn(passage, find).map(({ kind, start, end }) => ({ kind, text: passage.text.slice(start, end) })),
  );
  return [...new Map(all.map((own) => [`${own.kind} ${own.text}`, own])).values()].sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || compare(a.text, b.text),
  );
}
