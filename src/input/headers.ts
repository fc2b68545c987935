// What a column's name says about its role.

/** Reduces "Comment-Body", "comment_body" and "commentBody" to the same words. */
export function headerWords(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

const TEXT = "text|body|content|response|answer|comment|feedback|argument|statement|sentence|opinion|review|message";
const MORE_TEXT = "suggestion|remark|verbatim|idea|reason|note|description|key ?point";
const TEXT_NAME = new RegExp(`^(?:(?:free|open|open ended|full|${TEXT}) ?)?(?:${TEXT}|${MORE_TEXT})s?$`);
const TEXT_WORD = new RegExp(`\\b(?:${TEXT}|${MORE_TEXT})s?\\b`);
const ID_NAME = /^(?:(?:arg|argument|comment|response|respondent|answer|submission|record|review|row) ?)?id$/;
const DETAIL_NAME = /^(?:topic|stance|question|title|codes?|labels?|tags?|themes?|category|location|user agent)$/;
const PERSONAL = /(?:^|\b(?:your|first|last|full|user|home|street|postal|ip|mail) )(?:name|address|e ?mail|phone)$/;
const ABOUT_YOU = new RegExp(
  `^(?:${[
    "(?:(?:what is|what s|please (?:enter|give|provide)|enter) )?(?:your )?(?:full name|name|surname|e ?mail(?: address)?|(?:tele)?phone(?: number)?|address|city|town|country|zip(?: code)?|post(?:al )?code|job title|organi[sz]ation|company|employer)(?: optional)?",
    "where (?:do you live|are you (?:based|located|from))",
    "(?:in )?(?:what|which) (?:city|town|country|state|county|zip code) (?:do you|are you|is your) .*",
  ].join("|")})$`,
);
const OTHER_NAME = /^(?:timestamp|date|datetime|year|age|gender|rating|score|parent)$|\bid$/;
const REPLIER = [
  "developer|owner|business|management|manager|host|seller|company|official|staff|agent|council|officer|our",
  "agency|department|admin|moderator|vendor|merchant|brand|store|shop|hotel|restaurant|provider|support|team",
].join("|");
const REPLY = new RegExp(
  `\\b(?:(?:${REPLIER})(?: s)? (?:reply|response|answer)|(?:reply|response) (?:from|by) (?:the )?(?:${REPLIER}))\\b|^(?:(?:review|comment) )?reply(?: text| content| body)?$|^(?:admin|moderator)(?: s)? (?:comment|note)s?$`,
);
const OPINION =
  /\b(?:why|think|feel|views?|opinions?|(?:dis)?like|improved?|change|describes?|problems?|issues?|concerns?|challenges?|priority|best|worst|biggest|important|words?|missing|stops?|prevents?|barriers?|reasons?|needs?|wish|suggest|worr(?:y|ies)|enjoy|love|hate)\b/;
const PROMPT = /^(?:what|why|how|which|please|describe|explain|tell us|list|is there|do you|if you)\b.* /;

/** "text", "comment-body": a name that marks the responses but says nothing of their subject. */
export const isTextName = (name: string): boolean => TEXT_NAME.test(headerWords(name));

/** "Other comments", "review_title": a name that hints at responses. */
export const mentionsText = (name: string): boolean => TEXT_WORD.test(headerWords(name));

/** An id of the row itself, as opposed to `author-id`. */
export const isIdName = (name: string): boolean => ID_NAME.test(headerWords(name));

/** A column that may hold many words and still isn't an answer to analyse. In JSON, its own key counts. */
export const isDetailName = (name: string): boolean =>
  DETAIL_NAME.test(headerWords(/\s/.test(name) ? name : name.slice(name.lastIndexOf(".") + 1)));

/** "Home address", "Voter ID": a name that may mark personal details, or may be a subject to give a view on. */
export function isPersonalName(name: string): boolean {
  const words = headerWords(name);
  return (PERSONAL.test(words) || /\bid$/.test(words)) && !asksOpinion(name);
}

/** "Developer Reply Text", "Response from the owner". */
export const isReplyName = (name: string): boolean => !readsAsQuestion(name) && REPLY.test(headerWords(name));

/** A question to which even one word is a view. */
export const asksOpinion = (name: string): boolean => readsAsQuestion(name) && OPINION.test(headerWords(name));

/** A question about who the respondent is, or where. */
export const asksIdentity = (name: string): boolean => ABOUT_YOU.test(headerWords(name));

/** The box beside a closed question's last choice. */
export const isWriteInName = (name: string): boolean =>
  /(?:^|\s-\s)other(?:\W*please \w+\W*)?(?: - text)?$|please specify\W*(?:text)?$/i.test(name.slice(-80).trim());

export const asksToTick = (name: string): boolean => /\b(?:select|check|tick|choose|mark) all that apply/i.test(name);

/** A name that is common in headers, and unlikely as a line of prose. */
export function isKnownName(name: string): boolean {
  const words = headerWords(name);
  return (
    words.split(" ").length <= 3 &&
    (isTextName(name) || isDetailName(name) || isPersonalName(name) || OTHER_NAME.test(words))
  );
}

export const readsAsQuestion = (name: string): boolean => /[?？؟]/.test(name) || PROMPT.test(headerWords(name));
