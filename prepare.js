// Builds the package in a clone that was never installed, as npm does for a git URL. It fetches only what the build reads.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { INLINED_PACKAGES } from "./apps/cli/inlined-packages.js";
import { CONSOLE_PACKAGES } from "./apps/console/bundle.js";

const { dependencies, devDependencies, scripts } = JSON.parse(readFileSync("package.json", "utf8"));
const versions = { ...dependencies, ...devDependencies };
const names = ["rolldown", "typescript", ...CONSOLE_PACKAGES, ...INLINED_PACKAGES];
const packages = names.map((name) => `--package=${name}@${versions[name]}`);

// The bundler lists every file that it writes, which would bury a newcomer's first command. The compiler's errors
// go to the same stream, so it is shown with the failure, should there be one.
const stdio = ["ignore", "pipe", "inherit"];
execFileSync("npm", ["exec", "--global=false", "--yes", ...packages, "--call", scripts.build], {
  stdio,
  encoding: "utf8",
});
