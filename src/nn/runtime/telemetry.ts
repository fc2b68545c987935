// On Linux and macOS, ONNX Runtime uploads telemetry unless the process's environment forbids it when it starts.

import { isMainThread } from "node:worker_threads";

const ANSWER_MS = 30_000;

/** False if it can't be done, and then the native runtime must not be started. */
export async function forbidTelemetry(): Promise<boolean> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return isMainThread || setOnMainThread().catch(() => false);
}

/**
 * A worker thread's `process.env` is a copy that native code never sees. Only the main thread has the real one, and an
 * inspector session, which opens no port, is Node's way to run a statement there.
 */
async function setOnMainThread(): Promise<boolean> {
  const { Session } = await import("node:inspector/promises");
  const session = new Session();
  session.connectToMainThread();
  // The timer also keeps this thread alive, which a session does not.
  let timer: NodeJS.Timeout | undefined;
  const silence = new Promise<null>((resolve) => {
    timer = setTimeout(resolve, ANSWER_MS, null);
  });
  try {
    const answer = session.post("Runtime.evaluate", { expression: 'process.env.ORT_DISABLE_TELEMETRY = "1"' });
    return (await Promise.race([answer, silence]))?.result.value === "1";
  } finally {
    clearTimeout(timer);
    session.disconnect();
  }
}
