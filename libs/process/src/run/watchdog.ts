import { spawn, type ChildProcessByStdio } from "node:child_process";
import { once } from "node:events";
import type { Writable } from "node:stream";
import { MARKER_NAME, MARKER_PREFIX } from "./marker.ts";

// Each line of input lists the live sessions, and the input ends when this Node process dies. The script
// then applies the rule of `Descendants`, freezing what it finds until nothing new turns up, so that no
// process forks or is orphaned out of sight. It is shell because a second Node would cost 40 MB.
const SCRIPT = `
trap '' HUP INT TERM
read -r marker || exit
while read -r line; do sessions=$line; done

found=' '
freeze() {
  case $found in *" $1 "*) return ;; esac
  found="$found$1 " quiet=0
  kill -s STOP "$1"
}
for session in $sessions; do kill -s STOP -- "-$session"; done
quiet=0
read -r self _ </proc/self/stat
while [ "$self" = $$ ] && [ $((quiet += 1)) -le 2 ]; do
  for file in $(grep -lsF "$marker" /proc/[0-9]*/environ); do
    file=\${file#/proc/}
    freeze "\${file%/environ}"
  done
  for file in /proc/[0-9]*/stat; do
    read -r stat <"$file" || continue
    set -f; set -- \${stat##*) }; set +f
    case " $sessions " in *" \${4:-none} "*) freeze "\${stat%% *}" ;; esac
    case $found in *" \${2:-none} "*) freeze "\${stat%% *}" ;; esac
  done
done
for pid in $found; do kill -s KILL "$pid"; done
for session in $sessions; do kill -s KILL -- "-$session"; done
`;

const sessions = new Set<number>();
let current: ChildProcessByStdio<Writable, null, null> | undefined;

/** Called before a spawn, so that the marker covers a child whose session has not been told yet. */
export function startWatchdog(): void {
  if (current) return;
  const watchdog = spawn("/bin/sh", ["-c", SCRIPT, "laneway-watchdog"], {
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // A watchdog that was lost, or could not start, is replaced at the next spawn.
  watchdog.on("error", () => {});
  if (watchdog.pid === undefined) return;
  watchdog.on("exit", () => (current = undefined)).unref();
  watchdog.stdin.on("error", () => {}).write(`${MARKER_NAME}=${MARKER_PREFIX}\n`);
  current = watchdog;
  tellSessions();
}

/** Has it do now what it would after this process's exit, so that nothing is left by then, not even the watchdog. */
export async function endWatchdog(): Promise<void> {
  if (!current) return;
  current.ref();
  current.stdin.end();
  await once(current, "exit");
}

/** Has the session killed if this Node process dies before the returned function is called. */
export function watchSession(leader: number): () => void {
  sessions.add(leader);
  tellSessions();
  return () => {
    sessions.delete(leader);
    tellSessions();
  };
}

function tellSessions(): void {
  current?.stdin.write(`${[...sessions].join(" ")}\n`);
}
