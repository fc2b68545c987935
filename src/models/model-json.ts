import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { KpaError } from "../core/errors.js";

/** Null if the model has no such file. */
export async function readModelJson<Content>(
  { directory }: { directory: string },
  name: string,
): Promise<Content | null> {
  const path = join(directory, name);
  try {
    return JSON.parse(await readFile(path, "utf8")) as Content;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
    throw new KpaError(`Can't read ${path} as JSON. Get the model's files again.`, { cause: error });
  }
}
