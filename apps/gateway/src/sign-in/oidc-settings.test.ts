import { readSettings } from "@laneway/runtime";
import { expect, test } from "vitest";
import { roleFor } from "./group-roles.ts";
import { OIDC_SETTINGS, oidcOf } from "./oidc-settings.ts";

const PROVIDER = { LANEWAY_OIDC_ISSUER: "https://id.example.com", LANEWAY_OIDC_CLIENT_ID: "laneway" };
const read = (roles?: string, more = {}) =>
  oidcOf(readSettings({ ...PROVIDER, LANEWAY_OIDC_ROLES: roles, ...more }, OIDC_SETTINGS))!;

test("roles read the same from JSON and from YAML as Windows saves it, and * takes whoever is left", () => {
  const { roles } = read('[{"group": "shop", "role": "admin"}, {"group": "*", "role": "viewer"}]');
  expect(read('\uFEFF- group: shop\r\n  role: admin\r\n- group: "*"\r\n  role: viewer\r\n').roles).toEqual(roles);
  expect([roleFor(roles, ["shop"])?.role, roleFor(roles, [])?.role]).toEqual(["admin", "viewer"]);
});

test.each([
  [undefined, "also needs LANEWAY_OIDC_ROLES"],
  ["shop=admin", "must be a list"],
  ["[{group: shop", "is not YAML or JSON"],
  ["[{group: shop, role: admin, repo: x}]", '(entry 1): Unrecognized key: "repo"'],
  ["[{group: shop, role: admin, budget: {cost_usd: 5, per: week}}]", "(entry 1, budget.per): must be day or month"],
  ["[{group: '*', role: viewer}, {group: shop, role: admin}]", "(entry 2): would never apply"],
])("the roles %s are refused", (roles, why) => {
  expect(() => read(roles)).toThrow(why);
});

test("a provider is reached without TLS only on loopback", () => {
  const at = (issuer: string) => () => read("[{group: shop, role: admin}]", { LANEWAY_OIDC_ISSUER: issuer });
  expect(at("http://127.0.0.1.example.com")).toThrow("must be an https URL");
  expect(at("http://localhost:5556/dex")).not.toThrow();
});
