import { Refusal } from "@laneway/domain";
import { messageOf } from "@laneway/runtime";
import {
  AuthorizationResponseError,
  ClientError,
  ResponseBodyError,
  WWWAuthenticateChallengeError,
} from "openid-client";

const LONGEST_QUOTATION = 300;
const ASK_THE_OPERATOR = "Ask the gateway's operator to check its LANEWAY_OIDC_* settings against the provider's.";

/** The library's codes for a provider that has given no answer, or one that is not OIDC at all. */
const NO_ANSWER = ["OAUTH_TIMEOUT", "OAUTH_ABORT", "OAUTH_RESPONSE_IS_NOT_CONFORM", "OAUTH_RESPONSE_IS_NOT_JSON"];

export function signInFailed(message: string, action = "Sign in again from the start."): Refusal {
  return new Refusal("unauthenticated", { code: "sign_in.failed", message, action });
}

export function providerUnreachable(issuer: string, error: unknown): Refusal {
  return new Refusal("unavailable", {
    code: "provider.unreachable",
    message: `The gateway cannot use the sign-in provider at ${issuer}: ${causeOf(error)}.`,
    action: `Try again in a moment. Tokens go on working. If it lasts: ${ASK_THE_OPERATOR}`,
  });
}

/** Says whose fault it is that the provider's answer has signed nobody in: the person's, the operator's or nobody's. */
export function refusalOfAnswer(issuer: string, error: unknown): Refusal {
  if (error instanceof AuthorizationResponseError) {
    const action = error.error === "access_denied" ? undefined : ASK_THE_OPERATOR;
    return signInFailed(`The provider has not signed you in: ${quote(error)}.`, action);
  }
  if (error instanceof ResponseBodyError && error.error === "invalid_grant")
    return signInFailed("The provider does not accept that code. It is wrong, has expired, or has been used.");
  if (error instanceof ResponseBodyError)
    return signInFailed(`The provider has refused the gateway: ${quote(error)}.`, ASK_THE_OPERATOR);
  if (error instanceof WWWAuthenticateChallengeError)
    return signInFailed("The provider has refused the gateway's client id or secret.", ASK_THE_OPERATOR);
  if (error instanceof ClientError && !NO_ANSWER.includes(error.code ?? ""))
    return signInFailed(`The provider's answer is not valid: ${causeOf(error)}.`);
  return providerUnreachable(issuer, error);
}

function quote({ error, error_description }: { error: string; error_description?: string | undefined }): string {
  return (error_description ? `${error} (${error_description})` : error).slice(0, LONGEST_QUOTATION);
}

/** The library and `fetch` both wrap the telling message in a general one. */
function causeOf(error: unknown): string {
  return messageOf(error instanceof Error && error.cause instanceof Error ? error.cause : error);
}
