import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { bubblewrap, noBubblewrap, run, scratchFolder, sh } from "../testing/programs.ts";
import { userCredentialPaths } from "./credential-paths.ts";

function tree(parent, files) {
  const root = scratchFolder(parent);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: 0o755 });
  }
  return (name = "") => join(root, name);
}

function confined(argv, confinement = {}, spec = {}) {
  return run(argv, {
    sandbox: bubblewrap,
    confinement: { writable: [], readable: [], hidden: [], ...confinement },
    ...spec,
  });
}

/** Paths go through a variable, since a file that an argument names is made readable. */
async function access(paths, confinement) {
  const script = `for p in $PATHS; do
    a=; grep -q . $p && a=r; (echo more >>$p) && a=\${a}w; echo \${a:--}
  done`;
  const { stdout } = await confined(sh(script), confinement, { env: { PATHS: paths.join(" ") } });
  return stdout.trim().split("\n");
}

describe.skipIf(noBubblewrap)("in the sandbox", () => {
  test.for(["/tmp", "/var/tmp"])("a deeper entry wins over a shallower one, under %s", async (parent) => {
    const files = ["data/token", "data/other/a", "data/mirror/a", "data/own/a", "data/own/keep/a", "data/own/key"];
    const at = tree(parent, Object.fromEntries(files.map((name) => [name, "text"])));
    const confinement = {
      hidden: [at("data/own/key"), at("data"), at("data/token"), at("missing")],
      readable: [at("data/own/keep"), at("data/mirror")],
      writable: [at("data/own")],
    };
    expect(await access(files.map(at), confinement)).toEqual(["-", "-", "r", "rw", "r", "-"]);
    expect(readFileSync(at("data/own/a"), "utf8")).toBe("textmore\n");
  });

  test("the system is read-only, and log-ins are hidden, also behind a link", async () => {
    const at = tree("/var/tmp", { notes: "text", ".ssh/id": "key", "dotfiles/netrc": "password" });
    symlinkSync("dotfiles/netrc", at(".netrc"));
    const paths = ["notes", ".ssh/id", ".netrc", "dotfiles/netrc"].map(at);
    expect(await access(paths, { hidden: userCredentialPaths(at()) })).toEqual(["r", "-", "-", "-"]);
  });

  test("/tmp, /run and /dev/shm are private and writable", async () => {
    const at = tree("/tmp", { theirs: "text" });
    const mine = ["/tmp", "/run", "/dev/shm"].map((folder) => join(folder, crypto.randomUUID()));
    expect(await access([at("theirs"), ...mine], {})).toEqual(["-", "w", "w", "w"]);
    expect(mine.filter(existsSync)).toEqual([]);
  });

  test("a folder can be named through a link that is itself masked", async () => {
    const at = tree("/tmp", { "real/own/a": "text" });
    symlinkSync("real", at("link"));
    expect(await access([at("link/own/a")], { hidden: [at("link")], writable: [at("link/own")] })).toEqual(["rw"]);
  });

  test("a link left in a writable folder does not get its target mounted", async () => {
    const at = tree("/var/tmp", { "own/a": "text", "secret/a": "text" });
    symlinkSync(at("secret"), at("own/keep"));
    const confinement = { hidden: [at("secret")], writable: [at("own"), at("own/keep")], readable: [at("own/keep")] };
    expect(await access([at("own/keep/a")], confinement)).toEqual(["-"]);
  });

  test("a program under /tmp runs, with the files that it names unless they are hidden", async () => {
    const agent = '#!/bin/sh\ncat "$1" "${2#*=}" "$3" "$1.unnamed"';
    const at = tree("/tmp", { "lib/agent": agent, "bin/other": "", a: "A", b: "B", "a.unnamed": "U", "data/c": "C" });
    symlinkSync("../lib/agent", at("bin/agent"));
    for (const program of ["agent", at("bin/agent"), at("lib/agent")]) {
      const argv = [program, at("a"), `--config=${at("b")}`, at("data/c")];
      const { stdout } = await confined(argv, { hidden: [at("data")] }, { env: { PATH: `${at("bin")}:/bin` } });
      expect(stdout).toBe("AB");
    }
  });

  test("a hidden program cannot be started, for good", async () => {
    const at = tree("/tmp", { agent: "#!/bin/sh\n" });
    expect((await confined([at("agent")], { hidden: [at()] })).exit).toMatchObject({
      kind: "unspawnable",
      permanent: true,
    });
  });

  test("there are no capabilities and no other processes", async () => {
    const { stdout } = await confined(sh("grep -E '^Cap(Eff|Prm)' /proc/self/status; echo /proc/[0-9]*"));
    expect(stdout).toMatch(/^CapPrm:\s0+\nCapEff:\s0+\n\/proc\/1 \/proc\/2\n$/);
  });

  test("the network and the resolver's settings stay", async () => {
    const server = createServer((socket) => socket.end("hello\n")).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const { stdout } = await confined([
      "bash",
      "-c",
      `cat </dev/tcp/localhost/${server.address().port}; cat /etc/resolv.conf`,
    ]);
    expect(stdout).toBe(`hello\n${readFileSync("/etc/resolv.conf", "utf8")}`);
  });
});
