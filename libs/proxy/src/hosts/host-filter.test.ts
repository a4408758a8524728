import { isIP } from "node:net";
import { parseHostPattern } from "@laneway/domain";
import { expect, test } from "vitest";
import { classOfAddress } from "./address-class.ts";
import { HostFilter } from "./host-filter.ts";

// Nothing here makes a connection, or asks a real resolver.

test.each([
  ["loopback", ["127.0.0.1", "127.9.9.9", "0.0.0.0", "::1", "[::1]", "::", "::ffff:127.0.0.1", "::ffff:7f00:1"]],
  ["link-local", ["169.254.169.254", "168.63.129.16", "fe80::1", "::ffff:169.254.0.1", "64:ff9b::a9fe:a9fe"]],
  [
    "private",
    ["10.0.0.5", "172.16.0.1", "172.31.255.255", "192.168.1.1", "100.100.100.200", "fd00:ec2::254", "224.0.0.1"],
  ],
  ["public", ["203.0.113.7", "172.32.0.1", "100.128.0.1", "2001:db8::1", "64:ff9b::cb00:7107"]],
])("%s addresses are known as such", (kind, addresses) => {
  expect(addresses.map(classOfAddress)).toEqual(addresses.map(() => kind));
});

function filterOf(entries: string[], ...addresses: string[]) {
  const asked: string[] = [];
  const filter = new HostFilter(
    entries.map((entry) => parseHostPattern(entry)!),
    async (name) => {
      asked.push(name);
      return addresses.map((address) => ({ address, family: isIP(address) }));
    },
  );
  const admit = async (host: string, port = 443) => {
    const admission = await filter.admit({ host, port });
    return "blocked" in admission ? admission.blocked : admission.addresses.map(({ address }) => address);
  };
  return { filter, admit, asked };
}

test("a name that is not listed is blocked without a look-up", async () => {
  const { admit, asked } = filterOf(["Example.com", "*.cdn.test", "db.test:5432"], "203.0.113.7");
  for (const host of ["a.example.com", "notexample.com", "cdn.test", "xcdn.test", "db.test", "203.0.113.7"])
    expect(await admit(host)).toEqual({ host, port: 443 });
  expect(asked).toEqual([]);

  const admitted = [await admit("example.com", 22), await admit("a.b.cdn.test"), await admit("db.test", 5432)];
  expect(admitted).toEqual(Array(3).fill(["203.0.113.7"]));
});

test.each([
  ["169.254.169.254", "169.254.169.254", "link-local"],
  ["10.0.0.5", "10.0.0.5", "private"],
  ["::1", "[::1]", "loopback"],
])("a listed name that leads to %s needs that address listed too, at its port", async (resolved, address, kind) => {
  const blocked = { host: "inner.test", port: 443, leadsTo: { address, kind } };
  expect(await filterOf(["inner.test"], resolved).admit("inner.test")).toEqual(blocked);
  expect(await filterOf(["inner.test", `${address}:8443`], resolved).admit("inner.test")).toEqual(blocked);
  expect(await filterOf(["inner.test", address], resolved).admit("inner.test")).toEqual([resolved]);
});

test("localhost is allowed by its address, and not by its name", async () => {
  expect(await filterOf(["127.0.0.1:443"], "::1", "127.0.0.1").admit("localhost")).toEqual(["127.0.0.1"]);
  expect(await filterOf(["localhost"], "::1", "127.0.0.1").admit("localhost")).toMatchObject({
    leadsTo: { address: "127.0.0.1" },
  });
});

test("of a name's addresses, only the public ones are used", async () => {
  expect(await filterOf(["both.test"], "10.0.0.5", "203.0.113.7").admit("both.test")).toEqual(["203.0.113.7"]);
});

test("an agent's provider may be private, and is reachable only while that agent runs", async () => {
  const { filter, admit } = filterOf([], "10.0.0.5");
  const undo = filter.allowProviders([{ host: "gateway.test", port: 443 }]);
  expect([await admit("gateway.test"), await admit("gateway.test", 22)]).toMatchObject([["10.0.0.5"], { port: 22 }]);
  undo();
  expect(await admit("gateway.test")).toEqual({ host: "gateway.test", port: 443 });
});
