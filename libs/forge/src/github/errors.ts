import { messageOf } from "@laneway/runtime";
import { ForgeError } from "../forge.ts";

/** For an error of Octokit's, which gives a request that was never answered the status 500. */
export function forgeErrorOf(error: unknown, request: string): ForgeError {
  if (error instanceof ForgeError) return error;
  const { response } = error as { response?: { status: number } };
  return new ForgeError(response?.status ?? 0, request, messageOf(error));
}
