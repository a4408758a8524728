import { writeFileSync } from "node:fs";
import { DASHBOARD_FILES } from "./files.ts";

for (const { path, text } of DASHBOARD_FILES) writeFileSync(path, text);
