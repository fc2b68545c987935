import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import type { AddressInfo } from "node:net";

export interface HubRequest {
  server: "hub" | "cdn";
  method: string;
  /** The file's path inside the repository. */
  name: string;
  headers: IncomingHttpHeaders;
}

export const MODEL = "owner/model";
export const COMMIT = "c0ffee".padEnd(40, "0");
export const WEIGHTS = "model.safetensors";

/** A hub on loopback with one model. Like the real one, it redirects the weights to another origin. */
export async function startMockHub(tls?: { key: Buffer; cert: Buffer }) {
  const files = new Map<string, Buffer>([
    ["config.json", Buffer.from('{"model_type":"bert"}')],
    ["tokenizer.json", Buffer.from('{"model":{}}')],
    [WEIGHTS, createHash("shake256", { outputLength: 300_000 }).update("weights").digest()],
    ["1_Pooling/config.json", Buffer.from('{"pooling_mode_mean_tokens":true}')],
  ]);
  const requests: HubRequest[] = [];
  let interceptor: (request: HubRequest, response: ServerResponse) => unknown = () => false;

  async function listen(name: HubRequest["server"]) {
    const server = (tls ? createTlsServer(tls) : createServer()).on(
      "request",
      ({ url = "", method = "", headers }, response) => {
        const [, file = ""] = new RegExp(`^/${MODEL}/resolve/(?:main|${COMMIT})/(.+)$`).exec(url) ?? [];
        const request = { server: name, method, name: file, headers };
        requests.push(request);
        if (!interceptor(request, response)) answer(request, response);
      },
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { server, origin: `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}` };
  }

  function answer({ server, name, headers }: HubRequest, response: ServerResponse) {
    const bytes = files.get(name);
    if (!bytes) return response.writeHead(404).end();
    response.setHeader("x-repo-commit", COMMIT);
    if (name === WEIGHTS && server === "hub") {
      const location = `${cdn.origin}/${MODEL}/resolve/${COMMIT}/${name}`;
      const hash = createHash("sha256").update(bytes).digest("hex");
      return response.writeHead(302, { location, "x-linked-etag": `"${hash}"`, "x-linked-size": bytes.length }).end();
    }
    const blob = createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
    const body = bytes.subarray(Number(/^bytes=(\d+)-$/.exec(headers.range ?? "")?.[1] ?? 0));
    return response
      .writeHead(headers.range ? 206 : 200, { etag: `"${blob}"`, "content-length": body.length })
      .end(body);
  }

  const hub = await listen("hub");
  const cdn = await listen("cdn");
  return {
    endpoint: hub.origin,
    cdn: cdn.origin,
    files,
    requests,
    /** The handler sees each request first, and returns something truthy if it has answered. */
    intercept(handler: typeof interceptor) {
      interceptor = handler;
    },
    async close() {
      for (const { server } of [hub, cdn]) {
        const closed = new Promise((resolve) => server.close(resolve));
        server.closeAllConnections();
        await closed;
      }
    },
  };
}

export type MockHub = Awaited<ReturnType<typeof startMockHub>>;
