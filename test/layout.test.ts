import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const DOMAIN = fileURLToPath(new URL("../libs/domain/src", import.meta.url));

/** As docs/architecture.md lists them. `.` is the files at the top. */
const FOLDERS = [
  ".",
  "patch",
  "scope",
  "plan",
  "preview",
  "records",
  "protocol",
  "landing-search",
  "draft",
  "rules",
  "lane-kinds",
  "decisions",
  "explain",
  "memory",
];

const placeOf = (file: string) => FOLDERS.indexOf(file.includes("/") ? file.split("/")[0]! : ".");

test("each folder of libs/domain imports only from those before it", () => {
  const files = readdirSync(DOMAIN, { recursive: true, encoding: "utf8" }).filter(
    (file) => file.endsWith(".ts") && !file.endsWith(".test.ts") && file !== "index.ts",
  );
  const wrong = files.flatMap((file) =>
    [...readFileSync(join(DOMAIN, file), "utf8").matchAll(/from "(\.[^"]+)"/g)]
      .map(([, path]) => join(dirname(file), path!))
      .filter((imported) => placeOf(imported) > placeOf(file))
      .map((imported) => `${file} imports ${imported}`),
  );
  expect(files.filter((file) => placeOf(file) < 0)).toEqual([]);
  expect(wrong).toEqual([]);
});
