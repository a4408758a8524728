import { setImmediate as turn } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { RunShells } from "./run-shells.ts";

test("a lane that starts before its submitter knows the run's id waits for the shell", async () => {
  const shells = new RunShells();
  shells.lend("older", { PATH: "/old" }, { replace: false });
  const end = shells.expectSubmission();
  const found = vi.fn<(shell: unknown) => void>();
  const asked = shells.shellOf("new").then(found);

  expect(await shells.shellOf("older")).toEqual({ PATH: "/old" });
  await turn();
  expect(found).not.toHaveBeenCalled();

  shells.lend("new", { PATH: "/new" }, { replace: false });
  end();
  await asked;
  expect(found).toHaveBeenCalledWith({ PATH: "/new" });
  expect(await shells.shellOf("from the console")).toBeNull();
});
