import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { resolve } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { KpaError, UsageError } from "../../core/errors.js";
import { openLlm } from "../../models/llm/llm.js";
import { describeSent } from "../../pipeline/llm/open.js";
import { createApp } from "./app.js";
import { isLoopback } from "./guard.js";
import { Projects } from "./projects.js";
import { Store } from "./store.js";
import type { Machine } from "./tasks.js";

export interface ServeOptions extends Machine {
  dir: string;
  host: string;
  /** 0 takes any free one. */
  port: number;
  token?: string;
  /** In megabytes. */
  maxUpload: number;
  /** Is told what a language model will be sent. */
  onNotice?: (message: string) => void;
}

const LISTEN_CAUSES: Record<string, string> = {
  EADDRINUSE: "it is in use. Give another --port",
  EACCES: "permission was denied. Give a --port above 1023",
};

/** `url` opens the page, and holds the token if there is one. */
export async function serve(options: ServeOptions): Promise<{ url: string; folder: string }> {
  const { dir, host, port, token, maxUpload, model, threads, cache, llm, llmModel, llmRows, llmTimeout } = options;
  if (token === undefined && !isLoopback(host)) {
    throw new UsageError(
      `Other machines could reach ${host || "that address"}, so it needs a token. Set KPA_TOKEN, or give --token.`,
    );
  }
  if (token !== undefined && !/^[!-~]{16,}$/.test(token))
    throw new UsageError("A token takes at least 16 letters, digits or signs, with no spaces.");
  const language = { llm, llmModel, llmRows, llmTimeout };
  let notice: string | null = null;
  const onNotice = (message: string): void => {
    notice = message;
    options.onNotice?.(message);
  };
  // Only to test its address and key now. Each analysis opens it again.
  await openLlm(
    { ...language, onNotice },
    { sent: describeSent(language, { codes: true, drafts: true, rewords: true }) },
  );
  const store = new Store(resolve(dir));
  try {
    store.prepare();
  } catch (error) {
    throw new KpaError(
      `Can't keep projects in ${dir} (${(error as NodeJS.ErrnoException).code}). Give another --dir.`,
      { cause: error },
    );
  }
  const projects = new Projects(store, { model, threads, cache, ...language });
  const server = createServer(getRequestListener(createApp(projects, token, maxUpload, notice).fetch));
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const cause =
      LISTEN_CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ??
      "it is not an address of this machine. Give another --host";
    throw new KpaError(`Can't listen on ${host}, port ${port}: ${cause}.`, { cause: error });
  }
  const name = host === "0.0.0.0" || host === "::" ? "localhost" : host.includes(":") ? `[${host}]` : host;
  return {
    // A browser keeps what follows "#" to itself, so the token reaches no log.
    url: `http://${name}:${(server.address() as AddressInfo).port}/${token === undefined ? "" : `#token=${encodeURIComponent(token)}`}`,
    folder: store.folder,
  };
}
