import { combined, type Toolchain } from "./guess.ts";
import { nodeToolchain } from "./node/node-toolchain.ts";
import type { Project } from "./project.ts";
import { pythonToolchain } from "./python/python-toolchain.ts";

function rustToolchain(project: Project): Partial<Toolchain> {
  if (!project.has("Cargo.toml")) return {};
  const isWorkspace = /^\[workspace[\].]/m.test(project.text("Cargo.toml"));
  const test = isWorkspace
    ? { run: "cargo test --workspace", because: "Cargo.toml has a workspace" }
    : { run: "cargo test", because: "there is a Cargo.toml" };
  const [style] = project.present("rustfmt.toml", ".rustfmt.toml");
  const fix = style ? [{ run: "cargo fmt --all", because: `there is a ${style}` }] : [];
  return { keep: ["target"], fix, checks: [test] };
}

function goToolchain(project: Project): Partial<Toolchain> {
  if (!project.has("go.mod")) return {};
  const because = "there is a go.mod";
  return {
    fix: [{ run: "go fmt ./...", because }],
    checks: ["go vet ./...", "go test ./..."].map((run) => ({ run, because })),
  };
}

function makeToolchain(project: Project): Partial<Toolchain> {
  const target = ["test", "check"].find((name) => new RegExp(`^${name}\\s*:(?!=)`, "m").test(project.text("Makefile")));
  if (!target) return { notes: ["Found no tests, so nothing checks a change but its review. Add yours to `checks`."] };
  return { checks: [{ run: `make ${target}`, because: `the Makefile has a target called ${target}` }] };
}

/** A first guess, from what the checkout holds. It runs nothing. */
export function toolchainOf(project: Project): Toolchain {
  const found = combined([nodeToolchain, pythonToolchain, rustToolchain, goToolchain].map((guess) => guess(project)));
  return found.checks.length > 0 ? found : combined([found, makeToolchain(project)]);
}
