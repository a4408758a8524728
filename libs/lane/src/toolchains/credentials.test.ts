import { expect, test } from "vitest";
import { logInsIn, netrcForRegistries, withoutLogIns } from "./credentials.ts";
import { toolVariablesOf } from "./shell-variables.ts";

test.each([
  ["//host.example/:_authToken=s3cret\r\n", "//host.example/:_authToken=\r\n"],
  ["//host.example/:_password = s3cret", "//host.example/:_password = "],
  ['"//host.example/:_authToken" "s3cret"', '"//host.example/:_authToken" ""'],
  ["  npmAuthIdent: 's3cret'", '  npmAuthIdent: ""'],
  ['org = { token = "s3cret", url = "https://host.example" }', 'org = { token = "", url = "https://host.example" }'],
  ["index-url = https://me@corp:s3cret@host.example/simple", "index-url = https://host.example/simple"],
  ["<username>me</username><password>s3cret</password>", "<username>me</username><password></password>"],
  ['BUNDLE_GEMS__EXAMPLE__COM: "s3cret"', 'BUNDLE_GEMS__EXAMPLE__COM: ""'],
  ["repoPassword=s3cret", "repoPassword="],
])("finds and removes the log-in of %j", (text, emptied) => {
  expect([[...new Set(logInsIn(text))], withoutLogIns(text)]).toEqual([["s3cret"], emptied]);
});

test.each([
  "always-auth=true",
  "npmAlwaysAuth: true",
  "@token:registry=https://host.example/@token/",
  'BUNDLE_BUILD__PG: "--with-pg-config=/opt"',
  'credential-provider = "cargo:token"',
])("leaves %j alone", (text) => {
  expect([logInsIn(text), withoutLogIns(text)]).toEqual([[], text]);
});

test("lends a .netrc's entry only for a host that is named as a registry", () => {
  const netrc =
    "machine forge.example login me password for-git\nmachine index.example\n  login me\n  password for-pip\n";
  const { text, passwords } = netrcForRegistries(netrc, "index-url = https://index.example/simple");
  expect([passwords, text.includes("for-git")]).toEqual([["for-pip"], false]);
});

test("passes on no variable that names a place to write, and a log-in only to setup", () => {
  const { common, setupOnly, secrets } = toolVariablesOf({
    npm_config_cache: "/cache",
    npm_config_local_prefix: "/shop",
    UV_PROJECT_ENVIRONMENT: "/env",
    UV_PUBLISH_TOKEN: "publish",
    PIP_INDEX_URL: "https://me:in-url@index.example",
    CARGO_REGISTRIES_OWN_TOKEN: "by-name",
  });
  expect(common).toEqual({ PIP_INDEX_URL: "https://index.example" });
  expect(Object.keys(setupOnly)).toEqual(["PIP_INDEX_URL", "CARGO_REGISTRIES_OWN_TOKEN"]);
  expect(secrets).toEqual(["in-url", "by-name"]);
});
