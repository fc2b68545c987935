// Projects that are already analysed, so that a test of the review needs no model.
import type { Project } from "../../src/apps/server/schemas.js";
import { Store } from "../../src/apps/server/store.js";
import type { Result } from "../../src/core/result.js";

/** Returns its id. */
export function saveProject(dir: string, draft: Result, project: Partial<Project> = {}): string {
  const store = new Store(dir);
  const id = store.create(
    { name: "town.txt", settings: {} },
    { upload: draft.topics[0]!.responses.map(({ text }) => text).join("\n") },
  );
  store.write(id, "draft.json", JSON.stringify(draft));
  store.update(id, project);
  return id;
}
