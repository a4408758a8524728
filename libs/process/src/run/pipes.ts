import { type ChildProcessByStdio, spawn } from "node:child_process";
import { closeSync, constants, fstatSync, openSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable, Writable } from "node:stream";
import pLimit from "p-limit";
import { HAS_PROC } from "./process-table.ts";

// What Node calls a pipe is a socket, which Linux will not open by name: `echo >/dev/stderr` and
// `cat /dev/stdin` fail on one, and scripts are full of both. Node has no pipe(2), but a shell makes a pipe
// for each here-document without forking, and both of its ends can be opened through /proc.
const SCRIPT = `
while read -r _; do
  exec 3<<END 4<<END 5<<END

END

END

END
  read -r _ <&3; read -r _ <&4; read -r _ <&5
  echo
  read -r _
  exec 3<&- 4<&- 5<&-
done
`;

/** The caller closes `childEnds` once the child has them. */
export type Pipes = { stdin: Writable; stdout: Readable; stderr: Readable; childEnds: number[] };

type Maker = ChildProcessByStdio<Writable, Readable, null>;

const inTurn = pLimit(1);
let maker: Maker | undefined;

/** Real pipes for a child's three streams, or undefined where they cannot be had and Node's own must do. */
export async function openPipes(): Promise<Pipes | undefined> {
  return HAS_PROC ? inTurn(requestPipes).catch(() => undefined) : undefined;
}

async function requestPipes(): Promise<Pipes | undefined> {
  const shell = (maker ??= startMaker());
  if (!shell || !(await ask(shell))) return undefined;
  try {
    return openEnds(`/proc/${shell.pid}/fd`);
  } finally {
    shell.stdin.write("\n");
  }
}

function startMaker(): Maker | undefined {
  const shell = spawn("/bin/sh", ["-c", SCRIPT, "laneway-pipes"], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["pipe", "pipe", "ignore"],
  });
  shell.on("error", () => {});
  if (shell.pid === undefined) return undefined;
  shell.on("exit", () => (maker = undefined));
  shell.stdin.on("error", () => {});
  if (shell.stdout instanceof Socket) shell.stdout.on("error", () => {}).unref();
  return shell;
}

/** False if the shell died instead. It keeps Node alive only while an answer is due. */
function ask(shell: Maker): Promise<boolean> {
  return new Promise((resolve) => {
    const settle = (answer: unknown): void => {
      shell.off("exit", settle).unref();
      shell.stdout.off("data", settle);
      resolve(answer instanceof Buffer);
    };
    shell.on("exit", settle).ref();
    shell.stdout.on("data", settle);
    shell.stdin.write("\n");
  });
}

function openEnds(folder: string): Pipes {
  const opened: number[] = [];
  const open = (number: number, flags: number): number => {
    const fd = openSync(`${folder}/${number}`, flags);
    opened.push(fd);
    if (!fstatSync(fd).isFIFO()) throw new Error("This shell keeps here-documents in files.");
    return fd;
  };
  const { O_RDONLY, O_WRONLY } = constants;
  try {
    const childEnds = [open(3, O_RDONLY), open(4, O_WRONLY), open(5, O_WRONLY)];
    const [stdin, stdout, stderr] = [open(3, O_WRONLY), open(4, O_RDONLY), open(5, O_RDONLY)];
    return {
      childEnds,
      stdin: new Socket({ fd: stdin, readable: false }),
      stdout: new Socket({ fd: stdout, writable: false }),
      stderr: new Socket({ fd: stderr, writable: false }),
    };
  } catch (error) {
    for (const fd of opened) closeSync(fd);
    throw error;
  }
}
