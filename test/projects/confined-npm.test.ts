import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { PATIENCE_MS, Project, scriptedTask, write } from "./project.ts";

const TOKEN = "the-registry's-own-token";

/** A private registry on loopback, which serves the tarballs in a folder at version 1.0.0. */
async function startRegistry(folder: string) {
  const server = createServer(({ url = "", headers }, response) => {
    const name = url.slice(1).replace(/\/-\/.*/, "");
    const file = join(folder, `${name}-1.0.0.tgz`);
    if (headers.authorization !== `Bearer ${TOKEN}`) return void response.writeHead(401).end();
    if (!fs.existsSync(file)) return void response.writeHead(404).end();
    if (url.endsWith(".tgz")) return void response.end(fs.readFileSync(file));
    const version = { name, version: "1.0.0", dist: { tarball: `http://${headers.host}/${name}/-/${name}-1.0.0.tgz` } };
    response.end(JSON.stringify({ name, "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `localhost:${(server.address() as AddressInfo).port}`;
}

test("init confines a project to its private registry, and a task lands there", { timeout: PATIENCE_MS }, async () => {
  const project = await Project.create({
    ".gitignore": "node_modules",
    "package.json": JSON.stringify({ name: "shop", scripts: { test: "node --test" } }),
  });
  delete project.env.npm_config_registry;
  delete project.env.NPM_CONFIG_REGISTRY;
  const registry = await startRegistry(project.home);
  await project.shell(`
    ${write("../.npmrc", `registry=http://${registry}\n//${registry}/:_authToken=${TOKEN}\naudit=false\nupdate-notifier=false`)}
    ${write("../vat/package.json", JSON.stringify({ name: "vat", version: "1.0.0" }))}
    ${write("../vat/index.js", "module.exports = 20")}
    ${write("../diary.txt", "Private.")}
    (cd .. && npm pack ./vat)
    npm install vat && git add -A && git commit -qm "Use vat"`);

  await project.laneway("init --output ../laneway.yaml");
  const written = fs.readFileSync(join(project.home, "laneway.yaml"), "utf8");
  const { confine, setup, keep, checks } = parse(written);
  expect(confine).toEqual({ hosts: ["registry.npmjs.org", registry.replace("localhost", "127.0.0.1")] });
  expect(written).not.toContain(TOKEN);

  const script = `
    ${write("vat.test.js", "require('assert').equal(require('vat'), 20)")}
    test ! -e ${project.home}/diary.txt
    test ! -e ${project.dir}/package.json
    if npm view --registry https://packages.test --fetch-retries 0 vat; then exit 1; fi`;
  const tasks = [scriptedTask("tested", ["vat.test.js"], script)];
  const { doubts, warnings, rounds } = await project.land({ confine, setup, keep, checks, tasks });

  expect([doubts, rounds]).toEqual([[], { tested: "landed in round 1" }]);
  expect(warnings).toMatchObject([
    { code: "network.blocked", message: expect.stringContaining("add packages.test to") },
  ]);
});
