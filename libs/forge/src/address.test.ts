import { expect, test } from "vitest";
import { forgeAddress } from "./address.ts";

const SHOP = "git@github.com:acme/shop.git";

test("a laptop may lend the token of the forge's own tools, and a service may not", () => {
  expect(forgeAddress(SHOP, { GH_TOKEN: "t" }, { local: true })).toMatchObject({
    owner: "acme",
    repo: "shop",
    token: "t",
  });
  expect(() => forgeAddress(SHOP, { GH_TOKEN: "t" }, { local: false })).toThrow("no token");
});

test("a token is for the forge that the settings name, whatever repository a plan names", () => {
  const env = { LANEWAY_FORGE_TOKEN: "t" };
  expect(() => forgeAddress("https://git.example.com/acme/shop", env, { local: true })).toThrow("not a repository on");
  const elsewhere = { LANEWAY_FORGE: "github", LANEWAY_FORGE_URL: "https://git.example.com", GH_TOKEN: "t" };
  expect(() => forgeAddress("https://git.example.com/acme/shop", elsewhere, { local: true })).toThrow("no token");
});

test("a token that agents would be handed under any name is refused", () => {
  const env = { LANEWAY_FORGE_TOKEN: "t", MINE: "t", LANEWAY_AGENT_ENV: "MINE" };
  expect(() => forgeAddress(SHOP, env, { local: false })).toThrow("hands the forge's token to agents");
});

test("a path below one repository does not name another", () => {
  const env = { LANEWAY_FORGE: "gitea", LANEWAY_FORGE_URL: "https://example.com/Git/", LANEWAY_FORGE_TOKEN: "t" };
  const find = (repository: string) => forgeAddress(repository, env, { local: false });
  for (const repository of ["https://example.com/Git/acme/shop", "git@example.com:acme/shop.git"])
    expect(find(repository)).toMatchObject({ owner: "acme", repo: "shop" });
  expect(() => find("https://example.com/Git/acme/shop/raw/branch/main/other/vault")).toThrow("not a repository on");
});
