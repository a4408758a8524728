import { execFile } from "node:child_process";
import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import { build } from "rolldown";
import { expect, test } from "vitest";
import { ADMIN_TOKEN, scratchFolder, Stack, task } from "../kit/index.ts";
import { ROOT } from "./paths.ts";

const node = (cwd, ...args) => promisify(execFile)(process.execPath, args, { cwd });

/** A project that has installed the built package. */
function project() {
  const dir = scratchFolder();
  const installed = join(dir, "node_modules/laneway");
  mkdirSync(installed, { recursive: true });
  for (const path of ["package.json", "dist/client"])
    cpSync(join(ROOT, path), join(installed, path), { recursive: true });
  for (const name of ["zod", "eventsource-parser"])
    symlinkSync(join(ROOT, "node_modules", name), join(dir, "node_modules", name));
  return dir;
}

test("laneway/client bundles for a browser, and works with nothing but the web's globals", async () => {
  const stack = await Stack.start({ services: [] });
  const input = join(project(), "page.js");
  writeFileSync(input, 'import * as laneway from "laneway/client"; globalThis.laneway = laneway;');
  const [{ code, imports }] = (await build({ input, platform: "browser", write: false, output: { format: "iife" } }))
    .output;
  expect(imports).toEqual([]);
  const web = [
    "fetch",
    "URL",
    "AbortController",
    "AbortSignal",
    "TextDecoderStream",
    "TransformStream",
    "crypto",
    "performance",
  ];
  const page = Object.fromEntries([...web, "setTimeout", "clearTimeout"].map((name) => [name, globalThis[name]]));
  runInNewContext(code, page);
  const client = new page.laneway.Client({ url: stack.gatewayUrl, token: ADMIN_TOKEN });

  const { id } = await client.submit(JSON.stringify(stack.plan({ tasks: [task("a")] })));
  await client.cancel(id);
  const types = [];
  for await (const { type } of client.events(id, 0)) types.push(type);
  expect([types[0], types.at(-1)]).toEqual(["run.submitted", "run.cancelled"]);
  const refusal = await client.submit("{}").catch((error) => error);
  expect([refusal instanceof page.laneway.Refusal, refusal.problems[0].line]).toEqual([true, 1]);
  await expect(client.task(id, "..")).rejects.toMatchObject({ code: "request.invalid" });
});

test("its declarations give a strict project without Node's types the real shapes", async () => {
  await node(ROOT, "libs/client/emit-declarations.js");
  const dir = project();
  const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [], lib: ["es2023", "dom"] };
  writeFileSync(join(dir, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  writeFileSync(
    join(dir, "use.mts"),
    `import { Client, type RunReport } from "laneway/client";
    const client = new Client({ url: "", token: "" });
    const run: RunReport = await client.call("changeRun", { run: "a", body: { limits: { idle: "5m" } } });
    const cost: number = run.cost_usd;
    await client.call("getTask", { run: "a" });`,
  );

  const { stdout } = await node(dir, join(ROOT, "node_modules/typescript/bin/tsc"), "--pretty", "false").catch(
    (error) => error,
  );

  // A cost may be null, and the task's id is missing. Nothing else is wrong, in that file or in the declarations.
  expect(stdout.match(/^\S+?\(\d+/gm)).toEqual(["use.mts(4", "use.mts(5"]);
});
