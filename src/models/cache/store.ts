// The models' answers on disk, in one SQLite file that several processes can share. Whatever can't be read is a miss,
// and whatever can't be written is dropped, so a cache never fails a run.

import { createHash, hash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type Sqlite from "libsql";
import { chunks, sum } from "../../core/collections.js";

/** Holds no text, since it is a hash. */
export type Key = string;

export interface StoreOptions {
  root: string;
  /** Bytes, for all the models in `root`. */
  limit: number;
  /** Called at the first failure, after which the store is no longer used. */
  onUnwritable?: (error: NodeJS.ErrnoException) => void;
}

/** `used` is the hour of the last use, so that most reads write nothing. */
const SETUP = `
  PRAGMA page_size = 8192; PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = OFF;
  CREATE TABLE IF NOT EXISTS answers (key TEXT UNIQUE, used INTEGER, record BLOB);
  CREATE INDEX IF NOT EXISTS by_use ON answers (used)`;
/** Returns no text, since libsql aborts the process on damaged UTF-8. */
const FIND = `SELECT asked.key, used IS NOT ?, CAST(coalesce(record, '') AS BLOB)
  FROM json_each(?) AS asked JOIN answers ON answers.key = asked.value`;
const TOUCH = "UPDATE answers SET used = ? WHERE key IN (SELECT value FROM json_each(?))";
const EVICT = "DELETE FROM answers WHERE rowid IN (SELECT rowid FROM answers ORDER BY used LIMIT 100)";
const SIZE = "SELECT (page_count - freelist_count) * 8192 FROM pragma_page_count, pragma_freelist_count";
const CHECKSUM_BYTES = 4;
/** New entries are written when there are this many, or the last write was this long ago. */
const BUFFER = { entries: 4096, ms: 5000 };

/** SQLite notices damage to its own structure, but not within a value. */
const withChecksum = (key: Key, value: Uint8Array): Buffer =>
  Buffer.concat([createHash("sha256").update(key).update(value).digest().subarray(0, CHECKSUM_BYTES), value]);
const thisHour = (): number => Math.floor(Date.now() / 3_600_000);
const filesOf = (root: string): string[] => ["", "-journal"].map((ending) => join(root, `answers.sqlite${ending}`));

export class Store {
  private readonly pending = new Map<Key, Buffer>();
  private database: Sqlite.Database | undefined;
  private writtenAt = performance.now();
  private usable = true;

  constructor(
    private readonly fingerprint: string,
    private readonly options: StoreOptions,
  ) {}

  /** JSON keeps ["ab", "c"] apart from ["a", "bc"], and lone surrogates apart from each other. */
  keyOf(identity: unknown): Key {
    return hash("sha256", JSON.stringify([this.fingerprint, identity]), "base64").slice(0, 22);
  }

  get(keys: readonly Key[]): (ArrayBufferLike | undefined)[] {
    const found = new Map<Key, Buffer>();
    for (const some of chunks(keys, BUFFER.entries)) {
      this.use((database) => {
        const listed = JSON.stringify(some);
        const rows = database.prepare(FIND).raw().all(thisHour(), listed) as [number, number, Buffer][];
        for (const [place, , record] of rows) {
          const [key, value] = [some[place]!, record.subarray(CHECKSUM_BYTES)];
          if (withChecksum(key, value).equals(record)) found.set(key, value);
        }
        if (rows.some(([, stale]) => stale)) database.prepare(TOUCH).run(thisHour(), listed);
      });
    }
    return keys
      .map((key) => this.pending.get(key) ?? found.get(key))
      .map((value) => value && new Uint8Array(value).buffer);
  }

  put(keys: readonly Key[], values: readonly ArrayBufferView[]): void {
    for (const [i, { buffer, byteOffset, byteLength }] of values.entries()) {
      this.pending.set(keys[i]!, Buffer.copyBytesFrom(new Uint8Array(buffer, byteOffset, byteLength)));
    }
    if (this.pending.size >= BUFFER.entries || performance.now() - this.writtenAt > BUFFER.ms) this.flush();
  }

  /** Saves the new entries, and deletes the least recently used of any model until the file is within its limit. */
  flush(): void {
    if (this.pending.size === 0) return;
    this.use((database) => {
      const insert = database.prepare("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)");
      const [size, evict] = [database.prepare(SIZE), database.prepare(EVICT)];
      database.exec("BEGIN IMMEDIATE");
      for (const [key, value] of this.pending) insert.run(key, thisHour(), withChecksum(key, value));
      while (onlyValue(size) > this.options.limit) if (evict.run().changes === 0) break;
      database.exec("COMMIT");
    });
    this.pending.clear();
    this.writtenAt = performance.now();
  }

  /** Of all models. */
  count(): number {
    let entries = 0;
    this.use((database) => {
      entries = onlyValue(database.prepare("SELECT count(*) FROM answers"));
    });
    this.disconnect();
    return entries;
  }

  /** Saves all. The store can still be used. */
  close(): void {
    this.flush();
    this.disconnect();
  }

  /** A damaged file is deleted, and the action is tried again on a new one. */
  private use(action: (database: Sqlite.Database) => void, afresh = false): void {
    if (!this.usable) return;
    try {
      if (afresh) clear(this.options.root);
      if (!existsSync(filesOf(this.options.root)[0]!)) this.disconnect();
      this.database ??= connect(this.options.root);
      action(this.database);
    } catch (error) {
      if (this.database?.inTransaction) this.database.exec("ROLLBACK");
      this.disconnect();
      const fault = error as NodeJS.ErrnoException;
      this.usable = !afresh && /^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(String(fault.code));
      if (this.usable) this.use(action, true);
      else this.options.onUnwritable?.(fault);
    }
  }

  private disconnect(): void {
    this.database?.close();
    this.database = undefined;
  }
}

const onlyValue = (query: Sqlite.Statement): number => (query.raw().all([]) as [[number]])[0][0];

function connect(root: string): Sqlite.Database {
  const [path] = filesOf(root) as [string];
  mkdirSync(root, { recursive: true, mode: 0o700 });
  // SQLite would let other users read a file that it made.
  if (!existsSync(path)) writeFileSync(path, "", { flag: "a", mode: 0o600 });
  // Loaded late, so that a platform without this binary loses only the cache.
  const Database: typeof Sqlite = createRequire(import.meta.url)("libsql");
  const database = new Database(path, { timeout: 30_000 });
  database.exec(SETUP);
  return database;
}

export function measure(root: string): { bytes: number; entries: number } {
  const bytes = sum(
    filesOf(root)
      .filter(existsSync)
      .map((path) => statSync(path).size),
  );
  return { bytes, entries: bytes === 0 ? 0 : new Store("", { root, limit: 0 }).count() };
}

/** Also deletes the files of the earlier format, which are no longer read. */
export function clear(root: string): void {
  const names = existsSync(root) ? readdirSync(root, { recursive: true, encoding: "utf8" }) : [];
  const older = names.filter((name) => /^[\da-f]{32}.[\da-f]{16}-\d+\.kpa1(\.draft)?$/.test(name));
  for (const path of [...filesOf(root), ...older.map((name) => join(root, name))]) rmSync(path, { force: true });
}
