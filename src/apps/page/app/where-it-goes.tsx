import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { askLlm } from "./api.js";

/** Says where an upload goes. Nothing is claimed until the server has answered. */
export function WhereItGoes(): VNode | null {
  const [notice, setNotice] = useState<string | null>();
  useEffect(() => void askLlm().then(setNotice, () => {}), []);
  if (notice === undefined) return null;
  return notice === null ? <>It goes only to the machine that runs kpa.</> : <strong>{notice}</strong>;
}
