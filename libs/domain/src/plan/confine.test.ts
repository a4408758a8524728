import { expect, test } from "vitest";
import { confineSchema, coversHost, parseHostPattern } from "./confine.ts";

test.each([
  ["Example.COM.", { host: "example.com", isWildcard: false, port: null }],
  ["*.bücher.test:80", { host: "xn--bcher-kva.test", isWildcard: true, port: 80 }],
  ["[FD00:0::1]:8443", { host: "[fd00::1]", isWildcard: false, port: 8443 }],
])("%s has one meaning", (entry, pattern) => {
  expect(parseHostPattern(entry)).toEqual(pattern);
});

test.each([
  "",
  "*",
  "https://a.test",
  "a.test/path",
  "a.*.test",
  "*.10.0.0.1",
  "a.test:0",
  "a.test:65536",
  "me@a.test",
  "a b",
  "10.0.0.0/8",
  "1.2.3.999",
])("%j is refused as a host", (entry) => {
  expect(confineSchema.safeParse({ hosts: [entry] }).error?.issues[0]?.message).toContain("must be a host such as");
});

test("a path has to say where it starts", () => {
  const isTaken = (path: string) => confineSchema.safeParse({ paths: [path] }).success;
  expect(["~", "~/data", "/data", "data", "~other/data", "$HOME/data"].filter(isTaken)).toEqual([
    "~",
    "~/data",
    "/data",
  ]);
});

test.each([
  ["*.a.test", "*.b.a.test", true],
  ["*.a.test", "b.a.test:443", true],
  ["*.a.test", "a.test", false],
  ["a.test", "*.a.test", false],
  ["a.test:443", "a.test", false],
])("whether %s covers %s: %s", (outer, inner, covers) => {
  expect(coversHost(parseHostPattern(outer)!, parseHostPattern(inner)!)).toBe(covers);
});
