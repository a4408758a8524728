import { expect, it } from "vitest";
import { isLocalRepo, normaliseRepo, repoAllowed, repoIdentity } from "./repo.ts";

it.each([
  ["/srv//a/../my shop/", "/srv/my shop"],
  ["file:///srv/my%20shop/.", "/srv/my shop"],
  ["HTTPS://Example.COM:443/acme/x/%2e%2e/Shop.git/", "https://example.com/acme/Shop.git"],
  ["http://127.0.0.1:3000/shop", "http://127.0.0.1:3000/shop"],
  ["ssh://git@Example.com:22/acme/./shop", "ssh://git@example.com/acme/shop"],
  ["git://example.com:9418/shop", "git://example.com/shop"],
  ["git@Example.com:acme/x/../shop.git/", "git@example.com:acme/shop.git"],
  ["example.com:/srv/shop", "example.com:/srv/shop"],
])("normalises %s to %s, for good", (repo, expected) => {
  expect([normaliseRepo(repo), normaliseRepo(expected)]).toEqual([expected, expected]);
});

it.each([
  "../shop",
  "ext::sh -c hunter2",
  "--upload-pack=hunter2",
  "ftp://example.com/hunter2",
  "ssh://-oProxyCommand=hunter2/shop",
  "git@-hunter2:shop",
  "git@example.com:-hunter2",
  "git@example.com:../hunter2",
  "file://example.com/hunter2",
  "https://me:hunter2@example.com/shop",
  "https://me:hunter2/x@example.com/shop",
  "https://hunter2@example.com/shop",
  "https://example.com/shop?token=hunter2",
  "https://example.com/acme/..%2fhunter2",
  "me:hunter2@example.com:shop",
  "/srv/hunter2\n",
])("refuses %j without repeating it", (repo) => {
  const refusal = { code: "plan.invalid", message: expect.not.stringContaining("hunter2") };
  expect(() => normaliseRepo(repo)).toThrow(expect.objectContaining(refusal));
});

it("tells paths from remotes as git does", () => {
  expect(["/a", "../a:b", "file:///a", "host:a", "https://host/a"].filter(isLocalRepo)).toEqual([
    "/a",
    "../a:b",
    "file:///a",
  ]);
});

it("gives the spellings of one repository one identity", () => {
  const spellings = ["https://example.com/a/shop", "git@example.com:a/shop.git", "ssh://me@EXAMPLE.com/a/shop/"];
  expect(new Set(spellings.map(repoIdentity)).size).toBe(1);
  expect(repoIdentity("/srv/shop/.git")).toBe(repoIdentity("/srv/shop"));
  expect(repoIdentity("/srv/shop.git")).not.toBe(repoIdentity("/srv/shop"));
});

it.each([
  ["https://example.com/acme/shop", "https://Example.com/acme/", true],
  ["https://example.com/acme/shop.git", "https://example.com/acme/shop", true],
  ["git@example.com:acme/shop", "ssh://example.com/acme", true],
  ["/srv/git/shop", "file:///srv/git", true],
  ["https://example.com/acme-evil/shop", "https://example.com/acme", false],
  ["https://example.com/acme/../other", "https://example.com/acme", false],
  ["https://example.com.example.org/shop", "https://example.com", false],
  ["http://example.com/acme/shop", "https://example.com/acme", false],
  ["root@example.com:acme/shop", "git@example.com:acme", false],
  ["/srv/git/../secret", "/srv/git", false],
  ["/srv/shop", "", false],
])("%s under %j is %s", (repo, prefix, expected) => {
  expect(repoAllowed(repo, [prefix])).toBe(expected);
});
