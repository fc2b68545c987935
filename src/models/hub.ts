import { join, resolve } from "node:path";
import { KpaError, UsageError } from "../core/errors.js";
import { download } from "./download.js";
import { cacheDirectory, modelDirectory, recallPin, rememberPin, statOrNull } from "./model-folder.js";
import { PINS, type Pin, REQUIRED_FILES } from "./pins.js";
import { isPreset, PRESETS } from "./presets.js";
import { fetchPin, HubFault, type HubMonitor } from "./remote.js";

export interface ModelFolder {
  /** The hub id, or the folder as it was given. */
  id: string;
  /** The hub commit; null for a folder. */
  revision: string | null;
  /** Holds config.json, tokenizer.json, model.safetensors and whichever optional files the model has. */
  directory: string;
}

const HUB_ID = /^(\w[\w.-]*\/\w[\w.-]*)(?:@(\w[\w./-]*))?$/;

/**
 * Finds a model's files, and downloads them the first time. `source` is a folder, a hub id or `id@revision`;
 * a preset stands for its encoder. As in Python, a folder wins over a hub id of the same name.
 */
export async function resolveModel(source: string, monitor: HubMonitor = {}): Promise<ModelFolder> {
  monitor.signal?.throwIfAborted();
  if (isPreset(source)) return resolveModel(PRESETS[source].encoder, monitor);
  if ((await statOrNull(source))?.isDirectory()) return localModel(source);
  const [, id, revision] = HUB_ID.exec(source) ?? [];
  if (!id) {
    throw new UsageError(
      `The model ${JSON.stringify(source)} is not a preset (${Object.keys(PRESETS).join(", ")}), a folder or a hub id such as owner/name.`,
    );
  }

  let pin = shippedPin(id, revision);
  try {
    pin ??= await firstSeenPin(id, revision ?? "main", monitor);
    return { id, revision: pin.commit, directory: await download(id, pin, monitor) };
  } catch (error) {
    monitor.signal?.throwIfAborted();
    throw explain(error, source, pin && modelDirectory(id, pin.commit));
  }
}

async function localModel(source: string): Promise<ModelFolder> {
  const directory = resolve(source);
  const found = await Promise.all(REQUIRED_FILES.map((name) => statOrNull(join(directory, name))));
  const missing = REQUIRED_FILES.filter((_, i) => !found[i]?.isFile());
  if (missing.length > 0) {
    throw new KpaError(
      `The model folder ${source} lacks ${missing.join(", ")}. Give a folder written by save_pretrained.`,
    );
  }
  return { id: source, revision: null, directory };
}

function shippedPin(id: string, revision: string | undefined): Pin | undefined {
  const pin = PINS[id];
  return revision === undefined || revision === pin?.commit ? pin : undefined;
}

async function firstSeenPin(id: string, revision: string, monitor: HubMonitor): Promise<Pin> {
  const known = await recallPin(id, revision);
  if (known) return known;
  const stated = await fetchPin(id, revision, monitor);
  const pin = shippedPin(id, stated.commit) ?? stated;
  await rememberPin(id, revision, pin);
  return pin;
}

/** Faults of the network and of the disk become one line. Anything else is a bug, and passes through. */
function explain(error: unknown, source: string, directory: string | undefined): unknown {
  if (error instanceof HubFault) {
    const orCopy = directory ? `, or copy its files into ${directory}` : "";
    return new KpaError(
      `Can't get the model ${source}: ${error.message}. To work without the hub, give a folder with --model FOLDER${orCopy}.`,
      { cause: error },
    );
  }
  if (error instanceof Error && "syscall" in error && "code" in error) {
    return new KpaError(
      `Can't store the model ${source} in ${cacheDirectory()} (${error.code}). Set HF_HOME to a writable folder with room, or give a folder with --model FOLDER.`,
      { cause: error },
    );
  }
  return error;
}
