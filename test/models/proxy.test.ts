// Downloads from a mock hub through a proxy, both on loopback. Runs the built package.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { MODEL, startMockHub, WEIGHTS } from "../support/mock-hub.js";
import { scratchFolder } from "../support/server.js";
import { makeCertificate, NO_OPENSSL, runNode } from "../support/tls.js";

const LOGIN = "me:pass%40word";
const DOWNLOAD = `
  import { resolveModel } from ${JSON.stringify(new URL("../../dist/models/hub.js", import.meta.url))};
  await resolveModel("${MODEL}", { onWarning: console.error }).then(
    ({ directory }) => process.stdout.write(directory),
    ({ message }) => console.error(message),
  );`;

/** Tunnels HTTPS and forwards HTTP, for those who log in. */
async function startProxy() {
  const asked = new Set<string>();
  const isKnown = ({ headers }) => headers["proxy-authorization"] === `Basic ${btoa(decodeURIComponent(LOGIN))}`;
  const server = createServer((incoming, response) => {
    if (!isKnown(incoming)) return response.writeHead(407).end();
    const { host, port, pathname: path } = new URL(incoming.url);
    asked.add(`forward ${host}`);
    request({ host: "127.0.0.1", port, path, method: incoming.method, headers: incoming.headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end();
  }).on("connect", (incoming, client) => {
    client.on("error", () => {});
    if (!isKnown(incoming)) return client.end("HTTP/1.1 407 Login needed\r\n\r\n");
    asked.add(`tunnel ${incoming.url}`);
    const target = connect(Number(incoming.url.split(":")[1]), "127.0.0.1").on("error", () => client.destroy());
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(target).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { asked, place: `127.0.0.1:${server.address().port}` };
}

async function office(tls?) {
  const [hub, proxy] = [await startMockHub(tls), await startProxy()];
  onTestFinished(hub.close);
  const download = (env) =>
    runNode(["--input-type=module", "-e", DOWNLOAD], { HF_HOME: scratchFolder(), HF_ENDPOINT: hub.endpoint, ...env });
  const hosts = [hub.endpoint, hub.cdn].map((origin) => new URL(origin).host);
  const isWhole = (folder) => readFileSync(join(folder, WEIGHTS)).equals(hub.files.get(WEIGHTS));
  return { hub, proxy, download, hosts, isWhole };
}

describe.skipIf(NO_OPENSSL)("over HTTPS", () => {
  test("a model downloads through the proxy, from a hub that answers 429 first", async () => {
    const tls = makeCertificate();
    const { hub, proxy, download, hosts, isWhole } = await office(tls);
    const limit = { ratelimit: '"resolvers";r=0;t=1' };
    hub.intercept((_, response) => hub.requests.length === 1 && response.writeHead(429, limit).end());
    const HTTPS_PROXY = `http://${LOGIN}@${proxy.place}`;
    const { stdout, stderr } = await download({ HTTPS_PROXY, NODE_EXTRA_CA_CERTS: tls.certFile });
    expect(stderr).toBe("The model hub is busy, and asks for a wait of 1 s. Waiting.\n");
    expect(isWhole(stdout)).toBe(true);
    expect([...proxy.asked]).toEqual(hosts.map((host) => `tunnel ${host}`));
  });

  test.each([
    [`http://${LOGIN}@PROXY`, /certificate of 127.* is not trusted.*set NODE_EXTRA_CA_CERTS/],
    ["http://me:wrong-word@PROXY", /the proxy refused 127.*\(HTTP 407\); give your login/],
    ["http://me:wrong-word@PROXY:oops", /the proxy's address is not like http:\/\/HOST:PORT/],
  ])("with the proxy %s and no certificate, the cause is named and the password is not", async (address, cause) => {
    const { proxy, download } = await office(makeCertificate());
    const { stderr } = await download({ HTTPS_PROXY: address.replace("PROXY", proxy.place) });
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(/[-@0]word/);
  });
});

test("a plain mirror is reached through http_proxy, even with no scheme, unless NO_PROXY names it", async () => {
  const { proxy, download, hosts, isWhole } = await office();
  const http_proxy = `${LOGIN}@${proxy.place}`;
  expect(isWhole((await download({ http_proxy, NO_PROXY: "example.com, 127.0.0.1" })).stdout)).toBe(true);
  expect([...proxy.asked]).toEqual([]);
  expect(isWhole((await download({ http_proxy })).stdout)).toBe(true);
  expect([...proxy.asked]).toEqual(hosts.map((host) => `forward ${host}`));
});
