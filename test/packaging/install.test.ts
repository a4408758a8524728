import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { openPage } from "../console/browser.ts";
import { until } from "../kit/fixtures.ts";

const LIMIT_MS = 10 * 60_000;
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const dir = fs.mkdtempSync(join(tmpdir(), "laneway-install-"));
const clone = join(dir, "clone");

async function run(cwd, program, args, env = process.env) {
  return (await promisify(execFile)(program, args, { cwd, env })).stdout;
}

/** The working tree as a repository that was never installed or built, so that packing leaves this one's build alone. */
beforeAll(async () => {
  const listed = await run(ROOT, "git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of listed.split("\0").filter((name) => name && fs.existsSync(join(ROOT, name)))) {
    fs.cpSync(join(ROOT, file), join(clone, file));
  }
  const config = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((each) => [
    "-c",
    each,
  ]);
  for (const args of [["init"], ["add", "."], [...config, "commit", "-m", "Snapshot"]]) await run(clone, "git", args);
});
afterAll(() => fs.rmSync(dir, { recursive: true, force: true }), LIMIT_MS);

async function npmInstall(cwd, args) {
  const flags = ["--prefer-offline", "--no-audit", "--no-fund", "--loglevel=warn"];
  const { stderr } = await promisify(execFile)("npm", ["install", ...flags, ...args], { cwd });
  // package.json pins light-my-request for this. It is Fastify's, and its later versions need Node 22.
  expect(stderr).not.toContain("EBADENGINE");
}

/** Each installs into `place`, and returns the command's path. */
const INSTALLS = {
  "a tarball": async (place) => {
    await run(clone, "npm", ["pack", "--pack-destination", place]);
    const [tarball] = fs.readdirSync(place);
    await npmInstall(place, ["--global", "--prefix", place, `./${tarball}`]);
    return join(place, "bin/laneway");
  },
  // Not --global: npm passes that on to the install that prepares the clone, and the two race for one folder.
  "a git URL": async (place) => {
    fs.writeFileSync(join(place, "package.json"), "{}");
    await npmInstall(place, [`git+${pathToFileURL(clone).href}`]);
    return join(place, "node_modules/.bin/laneway");
  },
};

/** Starts `laneway up` for the rest of the test, and returns the link that it prints. */
async function consoleOf(laneway, env) {
  const up = spawn(laneway, ["up"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(up, "exit");
  onTestFinished(async () => {
    up.kill("SIGTERM");
    await exited;
  });
  let printed = "";
  up.stdout.on("data", (text) => (printed += text));
  return until(() => /Console +(\S+)\n/.exec(printed)?.[1]);
}

test.each(Object.entries(INSTALLS))(
  "the demo and the console work when installed from %s",
  async (_, install) => {
    const place = fs.mkdtempSync(join(dir, "place-"));
    const env = { PATH: `${dirname(process.execPath)}:${process.env.PATH}`, HOME: place, TMPDIR: place };
    const laneway = await install(place);
    const report = JSON.parse(await run(place, laneway, ["demo", "--json"], env));
    expect(report.tasks.map(({ outcome }) => outcome)).toEqual(Array(6).fill("landed"));

    const page = await openPage(await consoleOf(laneway, env));
    await page.getByRole("link", { name: /Calculator.*6 of 6 done/ }).waitFor();
  },
  LIMIT_MS,
);
