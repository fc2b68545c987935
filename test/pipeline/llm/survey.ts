// A model-written survey, and a language model that reads it rightly. The local models know only a label's own word.
import { onTestFinished } from "vitest";
import { analyze } from "../../../src/pipeline/analyze.js";
import { match } from "../../../src/pipeline/match.js";
import { type MockModel, startMockLlm } from "../../support/mock-llm.js";
import { wordModels } from "../../support/word-models.js";

export const WORDS = {
  Buses: ["buses", "coaches"],
  Parks: ["parks", "gardens"],
  Schools: ["schools", "teachers"],
  Roads: ["roads", "potholes"],
};
export const CODEBOOK = Object.keys(WORDS);
export const model = wordModels();

export const survey = (each = 10): string[] =>
  Object.values(WORDS).flatMap((words) =>
    words.flatMap((word) =>
      Array.from({ length: each }, (_, at) => `The ${word} are ${at % 2 ? "bad" : "ok"} in ${at}`),
    ),
  );
export const TEXTS = survey();

export const codesOf = (text: string, names = CODEBOOK): string[] =>
  names.filter((name) =>
    Object.values(WORDS).some((words) =>
      [name, text].every((own) => words.some((word) => own.toLowerCase().includes(word))),
    ),
  );

export const DRAFT = Object.entries(WORDS).map(([label, words]) => ({
  label: `${label} and ${words[1]}`,
  description: `On ${words.join(" or ")}`,
}));

export const able: MockModel = ({ kind, data, names }) =>
  ({
    test: () => ({ ok: true }),
    code: () => ({ codes: codesOf(data.response, names) }),
    draft: () => ({ themes: DRAFT }),
    name: () => ({ label: `Our ${data.workingLabel}`, description: `All on ${data.workingLabel}` }),
    reword: () => ({ keyPoint: `${data.quote.replace("The", "Our")}.` }),
    judge: () => ({ match: data.text === data.keyPoint }),
  })[kind]();

/** An able model, but for the kinds of request that are given. */
export async function mockWith(changes: Record<string, MockModel> | MockModel = {}) {
  const own =
    typeof changes === "function" ? changes : (request, response) => (changes[request.kind] ?? able)(request, response);
  const mock = await startMockLlm(own);
  onTestFinished(mock.close);
  return Object.assign(mock, { sent: (kind: string) => mock.requests.filter((request) => request.kind === kind) });
}

export const count = (options = {}, texts = TEXTS) => match(texts, [], { model, codebook: CODEBOOK, ...options });

/** The key points are the first and the last response. */
export const discover = (options = {}, texts = TEXTS) =>
  analyze(
    texts,
    { model, ...options },
    {
      findKeyPoints: async ({ responses }) =>
        [responses[0], responses.at(-1)].map(({ id, text }) => ({
          ...{ id: null, label: null, wordings: [text], parent: null, stance: null },
          source: { responseId: id, start: 0, end: text.length },
        })),
    },
  );

export const countsOf = ({ topics }) => topics[0].themes.map(({ count }) => count);
