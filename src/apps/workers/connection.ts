// The way to Redis. Its packages are optional, so they load only here, and no message ever holds the password.

import { isIP } from "node:net";
import type { Redis } from "ioredis";
import { KpaError, UsageError } from "../../core/errors.js";

const ANSWER_MS = 5000;
const RECONNECT_MS = 250;

export interface Address {
  url: string;
  /** Host and port: the only part that may be shown. */
  place: string;
  password: string;
}

export interface Connection {
  /** Reconnects by itself. While Redis is away its commands fail, rather than wait. */
  redis: Redis;
  bullmq: typeof import("bullmq");
  /** Why a command failed, for the middle of a message. */
  explain(error: unknown): string;
}

export function parseAddress(url: string): Address {
  try {
    const { protocol, host, port, pathname, search, hash, username, password } = new URL(url);
    // A password with a bare "/", "?" or "#" spills out of its place, and its start would be shown as the port.
    const whole = /^\/?\d*$/.test(pathname) && !`${search}${hash}`.includes("@");
    decodeURIComponent(username);
    if (/^rediss?:$/.test(protocol) && host && whole) {
      return { url, place: port ? host : `${host}:6379`, password: decodeURIComponent(password) };
    }
  } catch {
    // The parser's own error quotes the URL.
  }
  throw new UsageError(
    "The Redis address must look like redis://HOST:6379 or rediss://USER:PASSWORD@HOST:6379/0, with any symbols in the password percent-encoded.",
  );
}

export async function connect({ url, place, password }: Address): Promise<Connection> {
  const [{ Redis }, bullmq] = await Promise.all([import("ioredis"), import("bullmq")]).catch((error) => {
    if (!/MODULE_NOT_FOUND$/.test(error?.code)) throw error;
    throw new KpaError("Workers need two optional packages. Install them with `npm install bullmq ioredis`.");
  });
  const { protocol, hostname } = new URL(url);
  // Hosted Redis routes by the server name, which Node sends only if told to. A bare IP address may not be one.
  const isNamed = !isIP(hostname) && !hostname.startsWith("[");
  const redis = new Redis(url, {
    ...(protocol === "rediss:" && { tls: isNamed ? { servername: hostname } : {} }),
    lazyConnect: true,
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    connectTimeout: ANSWER_MS,
    commandTimeout: ANSWER_MS,
    disconnectTimeout: 0,
    retryStrategy: () => RECONNECT_MS,
  });
  // A failed command says only that there is no connection. The reason comes as an event.
  let reason: unknown;
  redis.on("error", (error) => {
    reason = error;
  });
  const explain = (error: unknown): string => {
    const cause = redis.status === "ready" ? error : (reason ?? "the connection closed");
    const text = cause instanceof Error ? ((cause as NodeJS.ErrnoException).code ?? cause.message) : String(cause);
    return (password ? text.replaceAll(password, "***") : text).split("\n")[0]!.replace(/\.$/, "");
  };

  try {
    await redis.connect();
    // A database that doesn't exist is reported, and then database 0 is used.
    if (reason) throw reason;
    await redis.ping();
  } catch (error) {
    const why = explain(error);
    redis.disconnect();
    const remedy = /WRONGPASS|NOAUTH/.test(why)
      ? "Give its password, as in redis://:PASSWORD@HOST:6379."
      : /CERT|SIGNATURE/.test(why)
        ? "Use the host name on its certificate. If that is your company's own, set NODE_EXTRA_CA_CERTS to its PEM file."
        : "Start redis-server there, or correct the address.";
    throw new KpaError(`Can't use Redis at ${place} (${why}). ${remedy}`);
  }
  redis.on("ready", () => {
    reason = undefined;
  });
  return { redis, bullmq, explain };
}
