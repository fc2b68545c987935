// The page and its JSON API.
import { OpenAPIHono } from "@hono/zod-openapi";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { KpaError } from "../../core/errors.js";
import { VERSION } from "../../core/version.js";
import { pageFrame } from "../../report/html.js";
import { DOWNLOADS } from "./downloads.js";
import { guard } from "./guard.js";
import type { Projects } from "./projects.js";
import { ROUTES } from "./routes.js";
import { SaveError } from "./store.js";

const REQUEST_BYTES = 1e6;

function statusOf(error: Error): HTTPException["status"] {
  if (error instanceof HTTPException) return error.status;
  return error instanceof KpaError ? 400 : error instanceof SaveError ? 507 : 500;
}

/** `llmNotice` says what an analysis sends to a language model, if anything. */
export function createApp(
  projects: Projects,
  token: string | undefined,
  uploadMegabytes: number,
  llmNotice: string | null = null,
): OpenAPIHono {
  const app = new OpenAPIHono({
    defaultHook(checked) {
      const issue = checked.success ? undefined : checked.error.issues[0]!;
      if (issue)
        throw new KpaError(issue.path.length > 0 ? `${issue.path.join(".")}: ${issue.message}` : issue.message);
    },
  });
  app.onError((error, c) => {
    const status = statusOf(error);
    if (status === 500 && !c.req.raw.signal.aborted) console.error(error);
    return c.json({ error: error.message }, status);
  });
  app.notFound((c) => c.json({ error: "There is no such route. See /api/openapi.json." }, 404));
  app.use(secureHeaders({ strictTransportSecurity: false, xFrameOptions: "DENY" }), guard(token), async (c, next) => {
    c.header("Cache-Control", "no-store");
    const isUpload = c.req.path === ROUTES.create.path || c.req.path.endsWith("/codebook");
    const message = isUpload
      ? `The file is over this server's limit of ${uploadMegabytes} MB. Split it, or start the server with a higher --max-upload.`
      : "The request is over the limit of 1 MB.";
    const limit = bodyLimit({
      maxSize: isUpload ? uploadMegabytes * 1e6 : REQUEST_BYTES,
      onError: () => c.json({ error: message }, 413),
    });
    return limit(c, next);
  });
  app.use("/api/projects/:id/*", (c, next) => {
    if (projects.store.has(c.req.param("id"), "project.json")) return next();
    throw new HTTPException(404, { message: "There is no such project. It may have been deleted." });
  });

  const page = pageFrame("app", "kpa").join("");
  app.get("/", (c) => c.html(page));
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  app.doc31("/api/openapi.json", {
    openapi: "3.1.0",
    info: { title: "kpa serve", version: VERSION },
    security: [{}, { token: [] }],
  });
  app.openapi(ROUTES.llm, (c) => c.json({ notice: llmNotice }, 200));
  addRoutes(app, projects);
  return app;
}

function addRoutes(app: OpenAPIHono, projects: Projects): void {
  const revisionOf = (given: string | undefined): number | undefined =>
    given === undefined ? undefined : Number(given);
  const { store } = projects;
  const send = (bytes: Uint8Array | string, type: string, headers = {}): never =>
    // The routes' types know only of objects, and these files are sent as they are, to spare parsing them.
    new Response(bytes, { headers: { "Content-Type": type, "Cache-Control": "no-store", ...headers } }) as never;

  app.openapi(ROUTES.list, (c) => c.json(projects.list(), 200));
  app.openapi(ROUTES.create, async (c) => {
    const { name, after } = c.req.valid("query");
    return c.json(await projects.create(name, new Uint8Array(await c.req.arrayBuffer()), after), 201);
  });
  app.openapi(ROUTES.state, (c) => c.json(projects.state(c.req.param("id")), 200));
  app.openapi(ROUTES.delete, (c) => {
    projects.delete(c.req.param("id"));
    return c.body(null, 204);
  });
  app.openapi(ROUTES.copy, async (c) =>
    c.json(await projects.copy(c.req.param("id"), c.req.valid("query").keep === "themes"), 201),
  );
  app.openapi(ROUTES.setCodebook, async (c) => {
    const file = { ...c.req.valid("query"), bytes: new Uint8Array(await c.req.arrayBuffer()) };
    return c.json(await projects.setCodebook(c.req.param("id"), file), 200);
  });
  app.openapi(ROUTES.removeCodebook, async (c) => c.json(await projects.setCodebook(c.req.param("id"), null), 200));
  app.openapi(ROUTES.configure, (c) => c.json(projects.configure(c.req.param("id"), c.req.valid("json")), 200));
  app.openapi(ROUTES.inspect, async (c) =>
    c.json(await projects.inspect(c.req.param("id"), c.req.valid("json"), c.req.raw.signal), 200),
  );
  app.openapi(ROUTES.languages, async (c) =>
    c.json({ warning: await projects.languageWarning(c.req.param("id"), c.req.valid("json"), c.req.raw.signal) }, 200),
  );
  app.openapi(ROUTES.analyse, (c) => c.json(projects.analyse(c.req.param("id"), c.req.valid("json")), 202));
  app.openapi(ROUTES.recount, (c) => c.json(projects.recount(c.req.param("id")), 202));
  app.openapi(ROUTES.cancel, (c) => c.json(projects.cancel(c.req.param("id")), 200));
  app.openapi(ROUTES.draft, (c) => {
    projects.edited(c.req.param("id"));
    return send(store.read(c.req.param("id"), "draft.json"), "application/json");
  });
  app.openapi(ROUTES.counts, (c) => send(JSON.stringify(store.counts(c.req.param("id"))), "application/json"));
  app.openapi(ROUTES.themeCounts, (c) =>
    send(JSON.stringify(store.themeCounts(c.req.param("id"))), "application/json"),
  );
  app.openapi(ROUTES.countThemes, async (c) =>
    c.json(await projects.countThemes(c.req.param("id"), Number(c.req.param("topic"))), 200),
  );
  app.openapi(ROUTES.toCode, async (c) =>
    c.json(
      await projects.toCode(c.req.param("id"), { ...c.req.valid("json"), topic: Number(c.req.param("topic")) }),
      200,
    ),
  );
  app.openapi(ROUTES.similar, async (c) => {
    const request = { ...c.req.valid("json"), topic: Number(c.req.param("topic")) };
    return c.json({ responseIds: await projects.similar(c.req.param("id"), request) }, 200);
  });
  app.openapi(ROUTES.edit, (c) =>
    c.json(projects.edit(c.req.param("id"), c.req.valid("json"), revisionOf(c.req.valid("query").revision)), 200),
  );
  app.openapi(ROUTES.undo, (c) =>
    c.json(projects.edit(c.req.param("id"), "undo", revisionOf(c.req.valid("query").revision)), 200),
  );
  app.openapi(ROUTES.redo, (c) =>
    c.json(projects.edit(c.req.param("id"), "redo", revisionOf(c.req.valid("query").revision)), 200),
  );
  app.openapi(ROUTES.audit, (c) =>
    c.json(
      { responseId: projects.next(c.req.param("id"), Number(c.req.valid("param").topic), c.req.valid("query").of) },
      200,
    ),
  );
  app.openapi(ROUTES.download, async (c) => {
    const { id, file } = c.req.valid("param");
    return send(await projects.download(id, file, c.req.raw.signal), DOWNLOADS[file].type, {
      "Content-Disposition": `attachment; filename="${file}"`,
    });
  });
}
