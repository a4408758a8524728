import { recall, remember } from "../session/remembered.ts";

const { dataset } = document.documentElement;
const systemTheme = (): string => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

export function applyTheme(): void {
  dataset.theme = recall("theme") ?? "";
}

/** Switching back to what the system asks for follows the system again. */
export function switchTheme(): void {
  const next = (dataset.theme || systemTheme()) === "dark" ? "light" : "dark";
  dataset.theme = next === systemTheme() ? "" : next;
  remember("theme", dataset.theme || null);
}
