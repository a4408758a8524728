import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packageHostsOf } from "./package-hosts.ts";
import { Project } from "./project.ts";

const NPM_LOCK = JSON.stringify(
  {
    packages: {
      a: { resolved: "https://npm.shop.test:8443/a.tgz", funding: { url: "https://tips.test/registry" } },
      b: { resolved: "git+ssh://git@github.com/shop/b.git", deprecated: "See https://blog.test/index" },
    },
  },
  null,
  2,
);

test.each<[Record<string, string>, Record<string, string>, string[]]>([
  [{ "README.md": "" }, { GOPROXY: "https://go.test" }, []],
  [
    { "package.json": "{}", "package-lock.json": NPM_LOCK },
    {},
    ["registry.npmjs.org", "npm.shop.test:8443", "github.com", "codeload.github.com"],
  ],
  [
    { "package.json": "{}", ".npmrc": "\uFEFF@shop:registry=https://${HOST}/\r\n; registry=https://old.test\r\n" },
    { npm_config_registry: "http://localhost:4873" },
    ["registry.npmjs.org", "127.0.0.1:4873"],
  ],
  [
    { "requirements.txt": "--extra-index-url https://me:secret@wheels.test/simple\nflask  # https://docs.test/index" },
    {},
    ["pypi.org", "files.pythonhosted.org", "wheels.test"],
  ],
  [
    { "Cargo.toml": "", "Cargo.lock": 'source = "registry+https://github.com/rust-lang/crates.io-index"' },
    {},
    ["index.crates.io", "static.crates.io"],
  ],
  [{ "go.mod": "" }, { GOPROXY: "https://go.test,direct" }, ["proxy.golang.org", "sum.golang.org", "go.test"]],
])("%j with %j needs %j", async (files, env, hosts) => {
  const root = fs.mkdtempSync(join(tmpdir(), "laneway-init-"));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  execFileSync("git", ["init", "-q", root]);
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(join(root, name), text);

  expect(packageHostsOf(await Project.at(root), { HOME: join(root, "nowhere"), ...env })).toEqual(hosts);
});
