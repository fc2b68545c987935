// The hub's HTTP interface. Only `/{id}/resolve/{revision}/{file}` is used, because every mirror serves it.

import { setTimeout as sleep } from "node:timers/promises";
import type { Monitor } from "../core/progress.js";
import { VERSION } from "../core/version.js";
import { connectionFault, proxiedFetch } from "./http.js";
import { savedToken } from "./model-folder.js";
import { OPTIONAL_FILES, type Pin, type PinnedFile, REQUIRED_FILES } from "./pins.js";

const ATTEMPTS = 4;
const MAX_REDIRECTS = 5;
/** The hub counts requests in windows of five minutes. */
const LONGEST_WAIT_SECONDS = 310;

export interface HubMonitor extends Monitor {
  /** Hears of a wait that the hub asks for. */
  onWarning?: (message: string) => void;
}

const isSet = (name: string): boolean => /^(1|true|yes|on)$/i.test(process.env[name] ?? "");

/** Why a model could not be fetched, as a clause for the message that `resolveModel` writes. */
export class HubFault extends Error {
  constructor(
    reason: string,
    readonly transient = false,
    /** How long the hub says to wait. */
    readonly waitSeconds = 0,
  ) {
    super(reason);
  }
}

export function fileUrl(id: string, revision: string, name: string): URL {
  const endpoint = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/(?<!\/)\/+$/, "");
  if (isSet("HF_HUB_OFFLINE")) {
    throw new HubFault("it is not downloaded and HF_HUB_OFFLINE is set");
  }
  const url = `${endpoint}/${id}/resolve/${encodeURIComponent(revision)}/${name}`;
  if (!/^https?:\/\/[^@/]+\//i.test(url) || !URL.canParse(url)) {
    throw new HubFault("HF_ENDPOINT is not an address such as https://huggingface.co");
  }
  return new URL(url);
}

/** `fetch` drops the token when a redirect leaves the origin. Sizes and ranges need the bytes uncompressed. */
export function requestHeaders(): Record<string, string> {
  const given = process.env.HF_TOKEN?.trim();
  const token = given || (isSet("HF_HUB_DISABLE_IMPLICIT_TOKEN") ? "" : savedToken());
  // Checked here because the error from `fetch` would quote the token.
  if (token && /[^!-~]/.test(token))
    throw new HubFault(`${given ? "HF_TOKEN" : "the token from hf auth login"} holds characters that no token has`);
  return {
    "user-agent": `kpa/${VERSION}`,
    "accept-encoding": "identity",
    ...(token && { authorization: `Bearer ${token}` }),
  };
}

/** How long the hub may stay silent, in milliseconds. */
export function patience(): number {
  const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  return 1000 * (seconds > 0 ? Math.min(seconds, 3600) : 30);
}

export function statusFault(status: number, name: string, headers = new Headers()): HubFault {
  if (status === 401 || status === 403) {
    return new HubFault(
      `the hub refused it (HTTP ${status}); check the name, and set HF_TOKEN or run hf auth login if it is private or gated`,
    );
  }
  if (status === 404) return new HubFault(`the hub has no ${name} under that name and revision`);
  const wait = status === 429 || status === 503 ? secondsToWait(headers, status) : 0;
  if (status === 429) {
    const reason = `the hub limits the rate of requests (HTTP 429); try again ${wait ? `in ${wait} seconds` : "later"}, or set HF_TOKEN for a higher limit`;
    return new HubFault(reason, wait <= LONGEST_WAIT_SECONDS, wait);
  }
  const passing = (status >= 500 || status === 408) && wait <= LONGEST_WAIT_SECONDS;
  return new HubFault(`the hub answered HTTP ${status} for ${name}`, passing, wait);
}

/** The hub sends `RateLimit: "resolvers";r=0;t=55`. A mirror may send Retry-After, as seconds or as a date. */
function secondsToWait(headers: Headers, status: number): number {
  const after = headers.get("retry-after") ?? "";
  const asked = /^\d+$/.test(after) ? Number(after) : (Date.parse(after) - Date.now()) / 1000;
  const reset = status === 429 ? Number(/; ?t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1]) : 0;
  return Math.ceil(Math.max(0, asked || 0, reset || 0));
}

/** Runs requests under a watchdog that `alive` resets, and turns a failure of the network into a transient fault. */
export async function connect<T>(
  url: URL,
  signal: AbortSignal | undefined,
  work: (signal: AbortSignal, alive: () => void) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = () => controller.abort();
  const watchdog = setTimeout(abort, patience());
  signal?.addEventListener("abort", abort);
  try {
    return await work(controller.signal, () => watchdog.refresh());
  } catch (error) {
    signal?.throwIfAborted();
    if (controller.signal.aborted) throw new HubFault(`${url.host} stopped answering`, true);
    const fault = connectionFault(error, url.host);
    throw fault ? new HubFault(fault.reason, fault.transient) : error;
  } finally {
    clearTimeout(watchdog);
    signal?.removeEventListener("abort", abort);
    abort(); // Frees the socket of a body that was not read.
  }
}

/** Retries transient faults. The count restarts whenever `reached` grows, so a poor line gets there in the end. */
export async function retry<T>(
  work: () => Promise<T>,
  { signal, onWarning }: HubMonitor,
  reached = () => 0,
): Promise<T> {
  for (let failures = 0; ; ) {
    const before = reached();
    try {
      return await work();
    } catch (error) {
      failures = reached() > before ? 1 : failures + 1;
      if (!(error instanceof HubFault && error.transient) || failures === ATTEMPTS) throw error;
      if (error.waitSeconds > 0)
        onWarning?.(`The model hub is busy, and asks for a wait of ${error.waitSeconds} s. Waiting.`);
      await sleep(Math.max(125 * 2 ** failures, 1000 * error.waitSeconds), undefined, { signal });
    }
  }
}

/** Asks the hub what a revision holds now. After the first file it asks by commit, in case a push lands meanwhile. */
export async function fetchPin(id: string, revision: string, monitor: HubMonitor): Promise<Pin> {
  const pin: Pin = { commit: revision, files: [] };
  for (const name of [...REQUIRED_FILES, ...OPTIONAL_FILES]) {
    const url = fileUrl(id, pin.commit, name);
    const found = await retry(() => connect(url, monitor.signal, (watched) => describe(url, name, watched)), monitor);
    if (found) {
      pin.commit = found.commit;
      pin.files.push(found.file);
    } else if (REQUIRED_FILES.includes(name)) throw statusFault(404, name);
  }
  return pin;
}

/** A large file redirects to a CDN, and its size and hash are in the `x-linked` headers of that redirect. */
async function describe(
  url: URL,
  name: string,
  signal: AbortSignal,
): Promise<{ commit: string; file: PinnedFile } | null> {
  let commit = "";
  let hash = "";
  for (let hops = 0, next = url; hops <= MAX_REDIRECTS; hops++) {
    const sent = requestHeaders();
    if (next.origin !== url.origin) delete sent.authorization;
    const { status, ok, headers } = await proxiedFetch(next, {
      method: "HEAD",
      redirect: "manual",
      headers: sent,
      signal,
    });
    if (status === 404) return null;
    if (status >= 400) throw statusFault(status, name, headers);
    commit ||= headers.get("x-repo-commit") ?? "";
    hash ||= (headers.get("x-linked-etag") ?? (ok ? headers.get("etag") : null) ?? "").replace(/^W\/|"/g, "");
    const size = headers.get("x-linked-size") ?? (ok ? headers.get("content-length") : null) ?? "";
    if (/^[0-9a-f]{40}$/.test(commit) && /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(hash) && /^\d+$/.test(size)) {
      return { commit, file: { name, size: Number(size), hash } };
    }
    const location = headers.get("location");
    if (ok || !location) break;
    next = new URL(location, next);
  }
  throw new HubFault(`${url.host} did not state the commit, size and hash of ${name}`);
}
