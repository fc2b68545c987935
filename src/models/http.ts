// Requests as an office network needs them: through the proxy that the environment names, which Node's own `fetch`
// ignores, and with failures explained.

import { memoize } from "../core/collections.js";

const UNTRUSTED = /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER))/;

/** As curl reads it: the lower-case name wins, and an address may lack its "http://". */
function proxyIn(name: string): string {
  const given = (process.env[name.toLowerCase()] || process.env[name] || "").trim();
  return given === "" || given.includes("://") ? given : `http://${given}`;
}

const usesProxy = (): boolean => proxyIn("HTTP_PROXY") !== "" || proxyIn("HTTPS_PROXY") !== "";

const clientFor = memoize(async (proxies: string) => {
  const [httpProxy, httpsProxy] = proxies.split("\n");
  const undici = await import("undici");
  // Proxies commonly allow a tunnel to port 443 alone, so plain HTTP is forwarded instead.
  return { undici, dispatcher: new undici.EnvHttpProxyAgent({ httpProxy, httpsProxy, proxyTunnel: false }) };
});

/** `fetch`, following HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
export const proxiedFetch: typeof fetch = async (url, init) => {
  if (!usesProxy()) return fetch(url, init);
  const { undici, dispatcher } = await clientFor(`${proxyIn("HTTP_PROXY")}\n${proxyIn("HTTPS_PROXY")}`).catch(() => {
    // The library's own error quotes the address, which may hold a password.
    throw new TypeError("fetch failed", { cause: new Error("the proxy's address is not like http://HOST:PORT") });
  });
  return undici.fetch(String(url), { ...init, dispatcher } as never) as unknown as Response;
};

/** Why a connection failed and what to do, as a clause. Null if `error` is not a failure of the network. */
export function connectionFault(error: unknown, host: string): { reason: string; transient: boolean } | null {
  // `fetch` reports every network failure as a TypeError with a cause.
  if (!(error instanceof TypeError && error.cause instanceof Error)) return null;
  let cause: NodeJS.ErrnoException = error.cause;
  while (cause.cause instanceof Error) cause = cause.cause;
  const { code, message } = cause;
  if (UNTRUSTED.test(code ?? "")) {
    const remedy = "if your company has its own certificate, set NODE_EXTRA_CA_CERTS to its PEM file";
    return { reason: `the certificate of ${host} is not trusted (${code}); ${remedy}`, transient: false };
  }
  const refusal = /^Proxy .*\((\d{3})\)/.exec(message)?.[1];
  if (refusal) {
    const remedy =
      refusal === "407"
        ? "give your login, as in HTTPS_PROXY=http://USER:PASSWORD@HOST:PORT"
        : "ask for that address to be allowed";
    return { reason: `the proxy refused ${host} (HTTP ${refusal}); ${remedy}`, transient: refusal >= "500" };
  }
  const remedy = usesProxy() ? "check HTTPS_PROXY and NO_PROXY" : "behind a proxy, set HTTPS_PROXY";
  return { reason: `the connection to ${host} failed (${code ?? message}); ${remedy}`, transient: true };
}
