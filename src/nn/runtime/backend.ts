import type * as Ort from "onnxruntime-common";

export type Backend = "native" | "wasm";
export type OnnxRuntime = Pick<typeof Ort, "InferenceSession" | "Tensor" | "env">;

const PACKAGES: Record<Backend, string> = { native: "onnxruntime-node", wasm: "onnxruntime-web" };

export function importRuntime(backend: Backend): Promise<OnnxRuntime> {
  return import(PACKAGES[backend]);
}

let detected: Promise<Backend> | undefined;

/**
 * The native runtime where it loads, and WebAssembly otherwise: onnxruntime-node is optional, because its install
 * script fails without a way to NuGet and it has no binary for Intel Macs. KPA_RUNTIME=wasm forces the fallback.
 */
export function detectBackend(): Promise<Backend> {
  if (process.env.KPA_RUNTIME === "wasm") return Promise.resolve("wasm");
  // The Linux library holds a telemetry uploader. Workers get only a copy of the environment, so this is set here.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  detected ??= importRuntime("native").then(
    () => "native",
    () => "wasm",
  );
  return detected;
}
