import { createInterface } from "node:readline";
import type { SignIn, SignInClient } from "@laneway/client";
import { note } from "../terminal/output.ts";

/** The console's page shows the provider's answer, for the person to bring here. Null if none is pasted. */
export async function signInThroughPaste(gateway: SignInClient, signal: AbortSignal): Promise<SignIn | null> {
  const pending = await gateway.start("paste");
  note(`In a browser on any machine, go to:\n\n  ${pending.url}\n`);
  process.stderr.write("Then paste the code that it shows: ");
  // Without readline's own editing, a terminal may cut a line at 1,024 characters, and some codes are longer.
  const lines = createInterface({ input: process.stdin, output: process.stderr, prompt: "", signal });
  try {
    for await (const line of lines) {
      if (line.trim() !== "") return await gateway.finish(pending, line.trim());
    }
    return null;
  } finally {
    lines.close();
  }
}
