import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { Caller } from "../api/caller.ts";
import { commandAt } from "../api/command-at.ts";
import { BIN } from "../api/paths.ts";
import { IdentityProvider } from "../kit/identity-provider.ts";
import { Stack, task, until } from "../kit/index.ts";
import { expectText, openPage } from "./browser.ts";

async function startWithProvider() {
  const provider = await IdentityProvider.start();
  const stack = await Stack.start({ services: [], env: provider.settings([{ group: "shop", role: "submitter" }]) });
  provider.register(stack.gatewayUrl);
  provider.accounts.ada = { email: "ada@example.com", groups: ["shop"] };
  return { provider, stack };
}

async function signInAtProvider(page: Page, account: string) {
  await page.getByLabel("Account").fill(account);
  await page.getByRole("button", { name: "Continue", exact: true }).click();
}

/** Returns the provider's address, once the command has printed it. The browser that it opens itself does nothing. */
async function startLogin(stack: Stack, ...flags: string[]) {
  const bin = join(stack.dir, "bin");
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "browser"), "#!/bin/sh\n", { mode: 0o755 });
  const env = { PATH: process.env.PATH, HOME: stack.dir, BROWSER: join(bin, "browser"), LANEWAY_URL: stack.gatewayUrl };
  const login = spawn(process.execPath, [BIN, "login", ...flags], { env });
  onTestFinished(() => void login.kill());
  const exited = once(login, "exit");
  let said = "";
  login.stderr.on("data", (text) => (said += text));
  await until(() => /http\S+\n/.test(said));
  return { login, exited, url: /http\S+/.exec(said)![0] };
}

test("a person signs in through the provider, comes back to the page that they asked for, and signs out", async () => {
  const { provider, stack } = await startWithProvider();
  const run = await stack.submit({ title: "Round the totals", tasks: [task("a")] });
  const page = await openPage(`${stack.gatewayUrl}/#/runs/${run}`, {}, (origin) => origin === provider.issuer);
  const answers: string[] = [];
  page.on("request", (request) => request.url().includes("code=") && answers.push(request.url()));

  await page.getByRole("button", { name: "Continue with 127.0.0.1" }).click();
  await signInAtProvider(page, "nobody");
  await expectText(page.getByRole("alert"), "There is no such account");

  await page.getByRole("button", { name: "Continue with 127.0.0.1" }).click();
  await signInAtProvider(page, "ada");
  await expectText(page.getByRole("banner"), "ada@example.com");
  await expectText(page.getByRole("heading", { level: 1 }), "Round the totals");
  expect(page.url()).toBe(`${stack.gatewayUrl}/#/runs/${run}`);

  const ada = new Caller(stack.gatewayUrl, await page.evaluate<string>(`localStorage.getItem("laneway.token")`));
  expect(await ada.outcome("getIdentity")).toBe("200");
  await page.getByRole("button", { name: "Sign out" }).click();
  await until(async () => (await ada.outcome("getIdentity")) === "401 token.invalid");

  await page.goto(answers[0]!);
  await expectText(page.getByRole("alert"), "That sign-in was not begun in this tab.");
});

test("laneway login gets its answer from the browser, by a port or by pasting", async () => {
  const { stack } = await startWithProvider();
  const laneway = commandAt(stack, "");
  const byPort = await startLogin(stack);
  const page = await openPage(byPort.url, {}, (origin) => origin.startsWith("http://127.0.0.1:"));
  await signInAtProvider(page, "ada");
  expect(await byPort.exited).toEqual([0, null]);
  await expectText(page.locator("body"), "You are signed in as ada@example.com.");
  expect((await laneway("token", "whoami")).stdout).toContain("ada@example.com");
  await laneway("logout");

  const byPaste = await startLogin(stack, "--no-browser");
  await page.goto(byPaste.url);
  byPaste.login.stdin.write(`${await page.getByLabel("Paste this").inputValue()}\n`);
  expect(await byPaste.exited).toEqual([0, null]);
  expect((await laneway("token", "whoami")).stdout).toContain("ada@example.com");
});
