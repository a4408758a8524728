import { join } from "node:path";
import { TARGET } from "./repository.ts";
import type { Scene } from "./scene.ts";

/** Shell for a hook or a check. The first to reach it signals `stuck`, and waits for `unstuck` or the test's end. */
export function stickOnce({ agent }: Scene) {
  const signals = join(agent.dir, "signals");
  return `if mkdir "${signals}/stuck" 2>/dev/null; then while [ -d "${signals}" ] && [ ! -e "${signals}/unstuck" ]; do sleep 0.05; done; fi`;
}

/** Holds up the first push of a landing's commits to the target, or to the lander's own ref. */
export function stickLandingPush(scene: Scene, hook: "pre-receive" | "post-receive", to: "target" | "lane ref") {
  const ref = to === "target" ? `refs/heads/${TARGET}` : "refs/laneway/*";
  scene.repo.hook(
    hook,
    `read -r old new ref
case "$ref" in ${ref}) ;; *) exit 0 ;; esac
git log -1 --format=%B "$new" 2>/dev/null | grep -q '^Laneway-Task:' || exit 0
${stickOnce(scene)}`,
  );
}
