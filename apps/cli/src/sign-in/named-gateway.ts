import { usageError } from "../failure.ts";

/** The gateway that `login` or `logout` is for. */
export function namedGateway(command: string, given: string | undefined): string {
  const url = (given ?? process.env.LANEWAY_URL ?? "").trim();
  if (url === "") {
    const action = `Write: laneway ${command} URL, or set LANEWAY_URL. The local stack needs no sign-in.`;
    throw usageError("No gateway is named.", action);
  }
  if (given === undefined || /^https?:\/\//i.test(url)) return url;
  throw usageError(`${JSON.stringify(url)} is not an http or https URL.`, "Write it like https://laneway.example.com.");
}
