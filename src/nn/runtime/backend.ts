import type * as Ort from "onnxruntime-common";
import { forbidTelemetry } from "./telemetry.js";

export type Backend = "native" | "wasm";
export type OnnxRuntime = Pick<typeof Ort, "InferenceSession" | "Tensor" | "env">;

/** Where scripts/keep-runtime.js keeps the native runtime, for when npm deletes its package. */
const KEPT = new URL("../../../.runtime/dist/index.js", import.meta.url).href;
const PACKAGES: Record<Backend, string> = { native: "onnxruntime-node", wasm: "onnxruntime-web" };

export function importRuntime(backend: Backend): Promise<OnnxRuntime> {
  const runtime = import(PACKAGES[backend]);
  return backend === "native" ? runtime.catch(() => import(KEPT)) : runtime;
}

let detected: Promise<Backend> | undefined;

/** The native runtime where it loads, and WebAssembly otherwise, as on an Intel Mac. KPA_RUNTIME=wasm forces that. */
export function detectBackend(): Promise<Backend> {
  if (process.env.KPA_RUNTIME === "wasm") return Promise.resolve("wasm");
  detected ??= (async () =>
    (await forbidTelemetry()) && (await importRuntime("native").catch(() => null)) ? "native" : "wasm")();
  return detected;
}
