import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";

const WINDOWS = { wide: { width: 1280, height: 800 }, narrow: { width: 360, height: 700 } };

/** Requires that the page fits a laptop and a phone. With `SCREENSHOTS=DIR`, it leaves a picture of each in both themes. */
export async function lookAt(page: Page, name: string) {
  const folder = process.env.SCREENSHOTS;
  for (const [size, viewport] of Object.entries(WINDOWS)) {
    await page.setViewportSize(viewport);
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    for (const colorScheme of folder ? (["dark", "light"] as const) : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(folder!, `${name}-${size}-${colorScheme}.png`), fullPage: true });
    }
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(width, `the width of ${name}, in a ${size} window`).toBeLessThanOrEqual(viewport.width);
  }
  await page.setViewportSize(WINDOWS.wide);
}
