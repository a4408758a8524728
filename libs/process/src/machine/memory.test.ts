import { mkdirSync, writeFileSync } from "node:fs";
import { totalmem } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../testing/programs.ts";
import { availableMemoryBytes, memoryLimitBytes } from "./memory.ts";

const meminfo = { "proc/meminfo": "MemTotal:  1000 kB\nMemFree:  10 kB\nMemAvailable:  600 kB\n" };

function measure(files) {
  const root = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  const roots = { proc: join(root, "proc"), cgroup: join(root, "cgroup") };
  return { limit: memoryLimitBytes(roots), available: availableMemoryBytes(roots) };
}

test("an unlimited cgroup leaves the machine's figures", () => {
  const files = { ...meminfo, "proc/self/cgroup": "0::/\n", "cgroup/memory.max": "max\n" };
  expect(measure(files)).toEqual({ limit: 1_024_000, available: 614_400 });
});

test("under cgroup v2 the tightest ancestor counts, and file cache is not use", () => {
  expect(
    measure({
      ...meminfo,
      "proc/self/cgroup": "0::/pod/worker\n",
      "cgroup/pod/memory.max": "5000\n",
      "cgroup/pod/memory.current": "4900\n",
      "cgroup/pod/memory.stat": "shmem 700\ninactive_file 1000\nactive_file 500\n",
      "cgroup/pod/worker/memory.max": "8000\n",
      "cgroup/pod/worker/memory.current": "100\n",
    }),
  ).toEqual({ limit: 5000, available: 1600 });
});

test("under cgroup v1 a container's own group is found at the root", () => {
  expect(
    measure({
      ...meminfo,
      "proc/self/cgroup": "4:memory:/docker/abc\n0::/\n",
      "cgroup/memory/memory.limit_in_bytes": "5000\n",
      "cgroup/memory/memory.usage_in_bytes": "4000\n",
      "cgroup/memory/memory.stat": "inactive_file 1\ntotal_inactive_file 2000\n",
    }),
  ).toEqual({ limit: 5000, available: 3000 });
});

test("without /proc all memory counts as available", () => {
  expect(measure({})).toEqual({ limit: totalmem(), available: totalmem() });
});
