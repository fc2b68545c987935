// Fills a model's folder. Bytes gather in a `.part` file, which outlives a failure or a kill so that the next
// run resumes it, and get their real name only once their hash is right.

import { constants } from "node:fs";
import { mkdir, open, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { proxiedFetch } from "./http.js";
import { adoptFromPython, hasPinnedBytes, isSound, modelDirectory, publish, statOrNull } from "./model-folder.js";
import { type Pin, type PinnedFile, pinnedBytes } from "./pins.js";
import { connect, fileUrl, HubFault, type HubMonitor, requestHeaders, retry, statusFault } from "./remote.js";

/** Returns the folder, with every file sound. If they already are, it takes no lock and makes no request. */
export async function download(id: string, pin: Pin, monitor: HubMonitor): Promise<string> {
  const { signal, onProgress } = monitor;
  const directory = modelDirectory(id, pin.commit);
  const sound = await Promise.all(pin.files.map((file) => isSound(directory, file, signal)));
  if (sound.every(Boolean)) return directory;

  const total = pinnedBytes(pin);
  let reported = -1;
  const report = (done: number) => {
    if (done <= reported) return;
    reported = done;
    onProgress?.({ stage: "download", label: id, done, total });
  };
  // The stage must not seem to end before the last hash has passed.
  const reportUnfinished = (done: number) => report(Math.min(done, total - 1));

  await mkdir(directory, { recursive: true });
  const release = await lock(directory, signal, async () => reportUnfinished(await bytesOnDisk(directory, pin)));
  try {
    let done = 0;
    for (const file of pin.files) {
      const path = join(directory, file.name);
      await mkdir(dirname(path), { recursive: true });
      if (!(await isSound(directory, file, signal)) && !(await adoptFromPython(id, pin.commit, file, signal))) {
        await fetchFile(fileUrl(id, pin.commit, file.name), path, file, monitor, (bytes) =>
          reportUnfinished(done + bytes),
        );
      }
      done += file.size;
    }
  } finally {
    await release();
  }
  if (reported >= 0) report(total);
  return directory;
}

/** Waits for any other run that is filling the folder. The lock of a killed run goes stale after five seconds. */
async function lock(directory: string, signal: AbortSignal | undefined, onWait: () => Promise<void>) {
  // Imported late because it installs exit handlers, which a run that downloads nothing has no use for.
  const { default: lockfile } = await import("proper-lockfile");
  for (;;) {
    try {
      // Losing the lock, say while the laptop sleeps, is harmless: both runs write the same bytes at the same offsets.
      const release = await lockfile.lock(directory, { stale: 5000, update: 1000, onCompromised: () => {} });
      return () => release().catch(() => {});
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      await onWait();
      await sleep(200, undefined, { signal });
    }
  }
}

async function bytesOnDisk(directory: string, pin: Pin): Promise<number> {
  let bytes = 0;
  for (const { name } of pin.files) {
    const path = join(directory, name);
    bytes += ((await statOrNull(`${path}.part`)) ?? (await statOrNull(path)))?.size ?? 0;
  }
  return bytes;
}

async function fetchFile(
  url: URL,
  path: string,
  file: PinnedFile,
  monitor: HubMonitor,
  onBytes: (bytes: number) => void,
) {
  const { signal } = monitor;
  const part = `${path}.part`;
  let furthest = 0;
  const attempt = async () => {
    const held = (await statOrNull(part))?.size ?? 0;
    if (held < file.size) {
      await connect(url, signal, (watched, alive) =>
        receive(url, part, held, file, watched, (bytes) => {
          alive();
          furthest = Math.max(furthest, bytes);
          onBytes(bytes);
        }),
      );
    }
    if (await hasPinnedBytes(part, file, signal)) return publish(part, path, file);
    await rm(part, { force: true });
    throw new HubFault(`${file.name} arrived damaged (its hash is wrong)`, true);
  };
  await retry(attempt, monitor, () => furthest);
}

async function receive(
  url: URL,
  part: string,
  held: number,
  file: PinnedFile,
  signal: AbortSignal,
  onBytes: (bytes: number) => void,
) {
  const response = await proxiedFetch(url, {
    headers: { ...requestHeaders(), ...(held > 0 && { range: `bytes=${held}-` }) },
    signal,
  });
  // The hub's file is shorter than our part of it. The hash check will fail and discard the part.
  if (response.status === 416) return;
  if (!response.ok || !response.body) throw statusFault(response.status, file.name, response.headers);
  // A server that ignores ranges answers 200 with the whole file.
  let position = response.status === 206 ? held : 0;
  const handle = await open(part, constants.O_WRONLY | constants.O_CREAT);
  try {
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      for (let offset = 0; offset < chunk.length; ) {
        offset += (await handle.write(chunk, offset, chunk.length - offset, position + offset)).bytesWritten;
      }
      position += chunk.length;
      if (position > file.size) return;
      onBytes(position);
    }
    await handle.sync();
  } finally {
    await handle.close();
  }
  if (position < file.size) throw new HubFault(`${file.name} was cut short`, true);
}
