import { once } from "node:events";
import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { openSandbox } from "@laneway/process";
import { removeTree } from "@laneway/workspace";
import { describe, expect, onTestFinished, test } from "vitest";
import { codesOf, Stack, task } from "../kit/index.ts";

const hasBubblewrap = (await openSandbox("auto")).kind === "bubblewrap";
const SANDBOX = { LANEWAY_SANDBOX: "required" };

function shellTask(id: string, shell: string, fields: object = {}) {
  return task(id, { risk: "routine", agents: { build: { command: ["sh", "-c", shell] } }, ...fields });
}

/** A server of this machine, which a confined lane's own loopback does not lead to. */
async function outsideServer() {
  const paths: string[] = [];
  const server = createServer(({ url = "" }, response) => response.end(`answer ${paths.push(url)}`));
  await once(server.listen(0, "127.0.0.2"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { paths, address: `127.0.0.2:${(server.address() as AddressInfo).port}` };
}

describe.skipIf(!hasBubblewrap)("with a sandbox", () => {
  test("a lane's programs meet on a port of their own, reach what is listed, and fail by the name of what is not", async () => {
    const stack = await Stack.start({ env: SANDBOX });
    const [listed, other] = [await outsideServer(), await outsideServer()];
    // The same port is taken on the machine, and in every other lane.
    const port = other.address.split(":")[1];
    const service = `node -e 'http.createServer((_, response) => response.end(process.env.LANEWAY_LANE)).listen(${port})'`;
    const meetsService = `test "$(curl -sf localhost:${port})" = "$LANEWAY_LANE"`;
    const bothWays = `curl -sf ${listed.address}/proxied && curl -sf --noproxy '*' ${listed.address}/direct`;

    const run = await stack.run({
      confine: { hosts: [listed.address] },
      limits: { attempts: 1 },
      services: [{ run: service, ready: meetsService }],
      checks: [meetsService],
      tasks: [
        shellTask("a", `${meetsService} && (${bothWays}) > a.txt`),
        shellTask("b", `curl -sf ${other.address} > b.txt || curl -sf https://elsewhere.test`),
      ],
    });

    expect([stack.repo.read("a.txt"), listed.paths, other.paths]).toEqual([
      "answer 1answer 2",
      ["/proxied", "/direct"],
      [],
    ]);
    const fix = `network.blocked: ${other.address}, elsewhere.test; to allow them, add them to the plan's confine.hosts`;
    expect(run.task.b!.reason!.message).toContain(fix);
    expect(run.warnings).toContainEqual({
      code: "network.blocked",
      task: "b",
      message: "elsewhere.test:443 was blocked. To allow it, add elsewhere.test to the plan's confine.hosts.",
    });
    const metrics = await (await fetch(`${stack.service("lane-worker").url}/metrics`)).text();
    expect(metrics).toContain('laneway_proxy_host_checks_total{pool="default",outcome="blocked"} 2');
  });

  test("a confined pool confines a plan that does not ask for it, and refuses one that asks for more", async () => {
    const stack = await Stack.start({ env: { ...SANDBOX, LANEWAY_CONFINE_HOSTS: "*.example.test" } });
    const other = await outsideServer();
    const tasks = [shellTask("a", "touch a.txt")];

    const released = await stack.run({ setup: `curl -sf ${other.address}`, limits: { attempts: 1 }, tasks });
    expect(released.task.a!.reason!.message).toMatch(/network\.blocked: 127\.0\.0\.2.*LANEWAY_CONFINE_HOSTS/);
    await stack.client.cancel(released.id);

    const greedy = await stack.run({
      target: "laneway/more",
      confine: { hosts: ["a.example.test", other.address] },
      tasks,
    });
    expect(greedy.reason).toMatchObject({
      code: "network.blocked",
      message: expect.stringContaining(`has ${other.address},`),
    });
    expect(other.paths).toEqual([]);
  });

  test("of a home, a confined lane sees toolchains and listed paths, and any other lane all but the log-ins", async () => {
    const home = mkdtempSync("/var/tmp/laneway-home-");
    onTestFinished(() => removeTree(home));
    const logIns = [
      "running/stack/gateway.json",
      ".aws/credentials",
      "xdg/gh/hosts.yml",
      "kube.yaml",
      ".local/share/laneway/stack/gateway.json",
    ];
    const files = [".local/share/history", "work/shop/.env", "data/rates.csv", ".local/share/tool/lib/code", ...logIns];
    for (const file of [...files, ".local/share/tool/bin/tool"]) {
      mkdirSync(dirname(join(home, file)), { recursive: true });
      writeFileSync(join(home, file), "#!/bin/sh\ntrue", { mode: 0o755 });
    }
    mkdirSync(join(home, ".local/bin"));
    symlinkSync(join(home, ".local/share/tool/bin/tool"), join(home, ".local/bin/tool"));
    mkdirSync(join(home, "work/bin"));
    const runningStack = createServer();
    await once(runningStack.listen(join(home, "running/stack/socket")), "listening");
    onTestFinished(() => void runningStack.close());
    const moved = { XDG_CONFIG_HOME: join(home, "xdg"), KUBECONFIG: join(home, "kube.yaml") };
    const PATH = `${home}/.local/bin:${home}/work/bin:${process.env.PATH}`;
    const stack = await Stack.start({ env: { ...SANDBOX, ...moved, HOME: home, PATH } });
    const look = (id: string) =>
      shellTask(id, `tool && (cd ${home}; grep -ls true ${files.join(" ")}) > ${id}.txt; true`);

    await stack.run({ confine: { paths: ["~/data", "~/.aws"] }, tasks: [look("confined")] });
    await stack.run({ tasks: [look("open")] });

    expect(stack.repo.read("confined.txt")).toBe("data/rates.csv\n.local/share/tool/lib/code");
    expect(stack.repo.read("open.txt")!.split("\n")).toEqual(files.filter((file) => !logIns.includes(file)));
  });
});

test("without a sandbox, a confined plan starts nothing, and a confined pool's worker does not start", async () => {
  const stack = await Stack.start();

  const run = await stack.run({ confine: {}, tasks: [task("a")] });

  expect([run.reason!.code, await codesOf(stack, run.id, "build")]).toEqual(["sandbox.unavailable", []]);
  await expect(stack.start("lane-worker", { LANEWAY_CONFINE_HOSTS: "none" })).rejects.toMatchObject({
    code: "sandbox.unavailable",
  });
});
