// Keeps other web sites, and other machines, out.
import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";

export const isLoopback = (host: string): boolean => /^(?:localhost|127(?:\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);

const digest = (text: string): Buffer => createHash("sha256").update(text).digest();

/**
 * With no token, the Host must be this machine's own name for itself, which stops a site from pointing its name here
 * (DNS rebinding). With a token any name will do, since such a site doesn't have the token.
 */
export function guard(token: string | undefined): MiddlewareHandler {
  return async ({ req }, next) => {
    const host = req.header("host")?.toLowerCase() ?? "";
    if (token === undefined && !isLoopback(host.replace(/:\d+$/, ""))) {
      throw new HTTPException(403, {
        message: "This server answers only to localhost. For another name, start it with a token.",
      });
    }
    if (!req.path.startsWith("/api/")) return next();
    const origin = req.header("origin")?.toLowerCase();
    const isForeign = origin !== undefined && origin !== `http://${host}` && origin !== `https://${host}`;
    if (isForeign || /^(?:cross|same)-site$/.test(req.header("sec-fetch-site") ?? "")) {
      throw new HTTPException(403, { message: "Requests from other sites are refused. Use this server's own page." });
    }
    if (token !== undefined && !timingSafeEqual(digest(req.header("authorization") ?? ""), digest(`Bearer ${token}`))) {
      throw new HTTPException(401, { message: "The token is missing or wrong. Open the link that kpa serve printed." });
    }
    return next();
  };
}
