// An OpenAI-compatible server on loopback, whose model is a function of each request.

import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** The field that only this kind of request has in its data. */
const KINDS = { code: "codebook", name: "workingLabel", draft: "responses", reword: "quote", judge: "keyPoint" };

export interface MockRequest {
  kind: keyof typeof KINDS | "test";
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: { content: string }[]; max_tokens?: number; response_format?: object };
  data: { response: string; responses: string[]; workingLabel: string; quote: string; text: string; keyPoint: string };
  /** The names in its codebook. */
  names: string[];
}

/** Returns the model's reply, as text or as JSON. It returns undefined if it has answered by itself, or never will. */
export type MockModel = (request: MockRequest, response: ServerResponse) => string | object | undefined;

export function fail(response: ServerResponse, status: number, message: string, headers = {}): undefined {
  response
    .writeHead(status, { "content-type": "application/json", ...headers })
    .end(JSON.stringify({ error: { message } }));
}

export async function startMockLlm(model: MockModel) {
  const requests: MockRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const body = JSON.parse(await text(incoming));
    const data = JSON.parse(body.messages[1].content);
    const kind = (Object.entries(KINDS).find(([, field]) => field in data)?.[0] ?? "test") as MockRequest["kind"];
    const names = (data.codebook ?? []).map((code: string | { name: string }) =>
      typeof code === "string" ? code : code.name,
    );
    requests.push({ kind, path: incoming.url!, headers: incoming.headers, body, data, names });
    const reply = mock.model(requests.at(-1)!, response);
    if (reply === undefined) return;
    const message = { role: "assistant", content: typeof reply === "string" ? reply : JSON.stringify(reply) };
    const usage = { prompt_tokens: 10, completion_tokens: 2 };
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message, finish_reason: "stop" }], usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mock = {
    model,
    requests,
    options: { llm: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, llmModel: "mock" },
    close(): void {
      server.close().closeAllConnections();
    },
  };
  return mock;
}
