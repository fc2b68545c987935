// Writes beside a file, flushes and renames, so that a failure or a kill leaves the old file or the whole new one.
// The content goes in through `tmpfileCreated`, because the library's own write takes no stream and doesn't notice when
// a full disk cuts it short.

import { writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";

type Content = string | Uint8Array;

export const replaceFile = (path: string, content: Content | Iterable<Content>): Promise<void> =>
  writeFileAtomic(path, "", { tmpfileCreated: (temporary) => writeFile(temporary, content) });

export const replaceFileSync = (path: string, content: Content, mode?: number): void =>
  writeFileAtomic.sync(path, "", { mode, tmpfileCreated: (temporary) => writeFileSync(temporary, content) });
