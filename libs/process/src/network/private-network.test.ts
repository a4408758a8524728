import { readdirSync, readlinkSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { reservePorts } from "../machine/ports.ts";
import { bubblewrap, noBubblewrap, noSandbox, run, start } from "../testing/programs.ts";
import { PrivateNetwork, type Listener } from "./private-network.ts";
import { whyNoPrivateNetwork } from "./probe-network.ts";

const greeter = (port: number): Listener => ({
  host: "127.0.0.1",
  port,
  onConnection: (socket) => socket.end(`at ${port}`),
});
const node = (script: string) => [process.execPath, "-e", script];

function namespacesHeld() {
  return readdirSync("/proc/self/fd").filter((fd) => {
    try {
      return /^(net|user):/.test(readlinkSync(`/proc/self/fd/${fd}`));
    } catch {
      return false;
    }
  });
}

describe.skipIf(noBubblewrap)("a private network", () => {
  test("has only loopback and this process's listeners, and nothing is left of it when closed", async () => {
    const network = await PrivateNetwork.open(bubblewrap, [greeter(80)]);
    await network.listen([greeter(8080)]);
    const script = `console.log(Object.keys(os.networkInterfaces()).join());
      net.connect(80, "127.0.0.1").on("end", () => net.connect(8080, "127.0.0.1").pipe(process.stdout)).pipe(process.stdout)`;

    expect((await run(node(script), { sandbox: bubblewrap, network })).stdout).toBe("lo\nat 80at 8080");
    expect(namespacesHeld()).not.toEqual([]);

    network.close();
    expect(namespacesHeld()).toEqual([]);
    expect((await run(["true"], { sandbox: bubblewrap, network })).exit.kind).toBe("unspawnable");
  });

  test("lets this process reach a server inside, for as long as it is exposed", async () => {
    const [network, ports] = await Promise.all([PrivateNetwork.open(bubblewrap, [greeter(8080)]), reservePorts(1)]);
    onTestFinished(() => ports.release().then(() => network.close()));
    const server = `http.createServer((_, response) => response.end("inside")).listen(${ports.first}, () => console.log("up"))`;
    await start(node(server), { sandbox: bubblewrap, network }).printed("up");
    const ask = () => fetch(`http://127.0.0.1:${ports.first}`).then((answer) => answer.text());
    await expect(ask()).rejects.toThrow("fetch failed");

    const conceal = await network.expose(ports.first);
    expect(await ask()).toBe("inside");
    conceal();
    await vi.waitFor(() => expect(ask()).rejects.toThrow("fetch failed"), 60_000);
  });

  test("that cannot be made says why", async () => {
    await expect(PrivateNetwork.open(bubblewrap, [greeter(8080), greeter(8080)])).rejects.toThrow("EADDRINUSE");
    expect([await whyNoPrivateNetwork(bubblewrap), await whyNoPrivateNetwork(noSandbox)]).toEqual([
      null,
      'LANEWAY_SANDBOX is "off"',
    ]);
  });
});
