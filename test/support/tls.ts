// A certificate for loopback, as a company's own would be: trusted only through NODE_EXTRA_CA_CERTS.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./server.js";

export const NO_OPENSSL = spawnSync("openssl", ["version"]).status !== 0;
if (NO_OPENSSL) {
  if (process.env.KPA_TEST_REDIS === "required") throw new Error("openssl is not installed.");
  process.stderr.write("Skipped the tests of TLS, because openssl is not installed.\n");
}

export function makeCertificate() {
  const folder = scratchFolder();
  const [keyFile, certFile] = [join(folder, "key.pem"), join(folder, "cert.pem")];
  const flags = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=localhost";
  const names = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"];
  execFileSync("openssl", [...flags.split(" "), ...names, "-keyout", keyFile, "-out", certFile], { stdio: "ignore" });
  return { keyFile, certFile, key: readFileSync(keyFile), cert: readFileSync(certFile) };
}

/** Node reads NODE_EXTRA_CA_CERTS only as it starts, so these tests need a process of their own. */
export const runNode = (args: string[], env: NodeJS.ProcessEnv): Promise<{ stdout: string; stderr: string }> =>
  new Promise((resolve) =>
    execFile(process.execPath, args, { env }, (_, stdout, stderr) => resolve({ stdout, stderr })),
  );
