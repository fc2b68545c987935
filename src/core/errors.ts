/** A failure that the user can fix. Its message is one line that names the cause and the remedy. */
export class KpaError extends Error {
  override name = "KpaError";
}

/** An option with a value that it can't take, or options that don't go together. The command line exits with 2. */
export class UsageError extends KpaError {
  override name = "UsageError";
}

/** Throws, where an expression is needed. */
export function refuse(message: string): never {
  throw new KpaError(message);
}
