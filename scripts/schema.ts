// Writes schema/result.json. Run `npx tsx scripts/schema.ts` after changing src/report/schema.ts.
import { writeFileSync } from "node:fs";
import { resultJsonSchema } from "../src/core/schema.js";

writeFileSync(new URL("../schema/result.json", import.meta.url), `${JSON.stringify(resultJsonSchema(), null, 2)}\n`);
