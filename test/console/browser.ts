import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type BrowserContextOptions, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { ADMIN_TOKEN, type Scene } from "../kit/scene.ts";

/** Only there to end a test that has failed. */
const PATIENCE_MS = 60_000;

/** No name resolves, so the browser can reach nothing but a server on loopback. */
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-pings",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

function findChromium() {
  const found = process.env
    .PATH!.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  if (!found) throw new Error("These tests need chromium on PATH. On Debian: apt-get install chromium");
  return found;
}

/** A page in a browser of its own. An uncaught error, a breach of the policy or a request to another origin fails the test. */
export async function openPage(
  url: string,
  options: BrowserContextOptions = {},
  mayVisit = (_origin: string) => false,
) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE });
  const faults: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.exposeFunction("reportFault", (fault: string) => faults.push(fault));
  await context.addInitScript(
    `addEventListener("securitypolicyviolation", (event) => reportFault(event.violatedDirective))`,
  );
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("request", (request) => {
    const { origin } = new URL(request.url());
    if (origin !== new URL(url).origin && !mayVisit(origin)) faults.push(request.url());
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** `place` is what follows `#/`. */
export function signInLink({ gatewayUrl }: Pick<Scene, "gatewayUrl">, place = "", token = ADMIN_TOKEN) {
  return `${new URL(gatewayUrl).origin}/#/${place}${place.includes("?") ? "&" : "?"}token=${token}`;
}

/** Waits until what `locator` finds holds this text. */
export function expectText(locator: Locator, text: string | RegExp) {
  const read = async () => (await locator.allTextContents()).join("\n");
  return expect.poll(read, { timeout: PATIENCE_MS, interval: 50 }).toMatch(text);
}

export const button = (within: Locator | Page, name: string) => within.getByRole("button", { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
/** The state beside the page's title. */
export const badge = (page: Page) => page.getByRole("main").locator("header").getByRole("status");

/** Waits until `locator` is what the eye would meet at its place in the window, without scrolling. */
export function expectInSight(locator: Locator) {
  const isOnTop = () =>
    locator.evaluate((element) => {
      const { left, top, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(left + Math.min(width / 2, 10), top + height / 2));
    });
  return expect.poll(isOnTop, { timeout: PATIENCE_MS, interval: 50 }).toBe(true);
}
