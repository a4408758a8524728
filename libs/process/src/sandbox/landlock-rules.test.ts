import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/programs.ts";
import { landlockOptions } from "./landlock-rules.ts";

test("no rule covers what is hidden, or leads to it through a link, and a lane's own folder in there has one", () => {
  const root = scratchFolder();
  const at = (path: string) => join(root, path);
  for (const folder of ["tools", "slots/own", "slots/other"]) mkdirSync(at(folder), { recursive: true });
  writeFileSync(at("token"), "");
  symlinkSync(at("slots"), at("shortcut"));

  const options = landlockOptions(
    { writable: [at("slots/own")], readable: [], hidden: [at("slots"), at("token")] },
    [],
  );

  const paths = options.filter((_, index) => index % 2 === 1);
  const isCovered = (path: string) => paths.some((each) => `${path}/`.startsWith(join(each, "/")));
  const wanted = { tools: true, "slots/own": true, "slots/other": false, token: false, shortcut: false };
  expect(Object.fromEntries(Object.keys(wanted).map((path) => [path, isCovered(at(path))]))).toEqual(wanted);
  expect([isCovered("/usr/bin"), isCovered("/run/secrets")]).toEqual([true, false]);
});
