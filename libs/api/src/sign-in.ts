import { z } from "zod";
import type { Route } from "./route.ts";
import { identitySchema } from "./tokens.ts";

const MAX_PORT = 65_535;

const webAddressSchema = z.url({ protocol: /^https?$/, error: "must be an http or https URL" }).max(8192);

/**
 * The provider always sends the browser back to the console's page. This says what that page does with the answer: use
 * it, show it for the person to paste into a terminal, or pass it to a command that listens on this loopback port.
 */
const receiverSchema = z.union([z.enum(["console", "paste"]), z.int().min(1).max(MAX_PORT)]);
export type Receiver = z.infer<typeof receiverSchema>;

/** The receiver travels in the `state`, which is all that the provider hands back unchanged. */
export function stateFor(proof: string, receiver: Receiver): string {
  return `${proof}.${receiver}`;
}

export function readState(state: string): { proof: string; receiver: Receiver } | null {
  const [, proof = "", written = ""] = /^(\w+)\.(\w+)$/.exec(state) ?? [];
  const receiver = receiverSchema.safeParse(/^\d+$/.test(written) ? Number(written) : written);
  return receiver.success ? { proof, receiver: receiver.data } : null;
}

const redirectField = webAddressSchema.describe("The console's address, exactly as the provider has it registered.");

const startRequestSchema = z.strictObject({
  redirect_uri: redirectField,
  receiver: receiverSchema.describe("Who takes the provider's answer: console, paste, or a port on 127.0.0.1."),
});
export type StartSignInRequest = z.output<typeof startRequestSchema>;

const startedSchema = z.object({
  url: webAddressSchema.describe("Where to send the person's browser."),
  verifier: z.string().describe("Keep it secret. The provider's answer is of no use without it."),
});
export type StartedSignIn = z.infer<typeof startedSchema>;

const finishRequestSchema = z.strictObject({
  redirect_uri: redirectField,
  verifier: z.string().regex(/^[\w-]{43,128}$/, "must be the verifier that the start gave"),
  answer: z.string().max(16_384).describe("The query with which the provider sent the browser back."),
});
export type FinishSignInRequest = z.output<typeof finishRequestSchema>;

const signInSchema = identitySchema.extend({ token: z.string().describe("Used like any token, until expires_at.") });
export type SignIn = z.infer<typeof signInSchema>;

export const SIGN_IN_ROUTES = {
  getSignInProvider: {
    method: "GET",
    path: "/v1/sign-in",
    permission: "public",
    summary: "The OIDC provider through which people sign in, if there is one",
    reply: z.object({ issuer: z.string().nullable() }),
  },
  startSignIn: {
    method: "POST",
    path: "/v1/sign-in/start",
    permission: "public",
    summary: "Begin a sign-in through the provider",
    body: startRequestSchema,
    reply: startedSchema,
  },
  finishSignIn: {
    method: "POST",
    path: "/v1/sign-in/finish",
    permission: "public",
    summary: "Trade the provider's answer for a token that stands for the person",
    body: finishRequestSchema,
    status: 201,
    reply: signInSchema,
  },
  signOut: {
    method: "DELETE",
    path: "/v1/sign-in",
    permission: "read",
    summary: "End the caller's sign-in. Any other token is left as it is",
    reply: z.object({ ended: z.boolean() }),
  },
} as const satisfies Record<string, Route>;
