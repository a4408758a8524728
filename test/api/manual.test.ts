import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { ROUTES } from "@laneway/api";
import { expect, test } from "vitest";
import { ADMIN_TOKEN, Stack } from "../kit/index.ts";
import { ROOT } from "./paths.ts";

const manual = readFileSync(join(ROOT, "docs/api.md"), "utf8");

test("the manual's curl requests lead from a token to a landed branch", async () => {
  const stack = await Stack.start();
  const script = [...manual.matchAll(/^```sh\n([^]*?)^```$/gm)].map(([, block]) => block).join("\n");
  const env = {
    PATH: process.env.PATH,
    LANEWAY_URL: stack.gatewayUrl,
    LANEWAY_ADMIN_TOKEN: ADMIN_TOKEN,
    REPO: stack.repo.url,
  };

  const { stdout } = await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], {
    cwd: stack.dir,
    env,
    timeout: 150_000,
  });

  expect(stdout).toContain('"type":"run.done"');
  expect(stdout).toContain("+Hello");
  expect(stack.repo.git("show", "laneway/tour:hello.txt")).toBe("Hello");
});

test("the manual lists every route with its permission", () => {
  const listed = [...manual.matchAll(/^\| `([A-Z]+ \/\S+)` +\| (\w+) /gm)].map(
    ([, route, needs]) => `${route} ${needs}`,
  );
  expect(listed).toEqual(
    Object.values(ROUTES).map(({ method, path, permission }) => `${method} ${path} ${permission}`),
  );
});
