import { SIGN_IN_ROUTES, type Receiver, type SignIn } from "@laneway/api";
import { Refusal } from "@laneway/domain";
import { callOf } from "./route-call.ts";
import { Transport } from "./transport.ts";

/** A sign-in that waits for the provider's answer. */
export interface PendingSignIn {
  /** Where to send the person's browser. */
  url: string;
  verifier: string;
}

/** The routes by which a person gets a token. They need none. */
export class SignInClient {
  readonly #transport: Transport;
  /** The console's address, which is the one that the provider knows. */
  readonly #redirectUri: string;

  constructor(url: string) {
    this.#transport = new Transport({ url, token: null });
    this.#redirectUri = new URL(`${this.#transport.url}/`).href;
  }

  /** Null if the gateway has no provider. */
  async issuer(): Promise<string | null> {
    try {
      const call = callOf("getSignInProvider", {});
      return (await this.#transport.json(SIGN_IN_ROUTES.getSignInProvider.reply, call)).issuer;
    } catch (error) {
      // A gateway that predates this route asks for a token before it says that it has none such.
      if (error instanceof Refusal && error.kind === "unauthenticated") return null;
      throw error;
    }
  }

  start(receiver: Receiver): Promise<PendingSignIn> {
    const body = { redirect_uri: this.#redirectUri, receiver };
    return this.#transport.json(SIGN_IN_ROUTES.startSignIn.reply, callOf("startSignIn", { body }));
  }

  /** `answer` is the query with which the provider has sent the browser back. */
  finish({ verifier }: Pick<PendingSignIn, "verifier">, answer: string): Promise<SignIn> {
    const body = { redirect_uri: this.#redirectUri, verifier, answer };
    return this.#transport.json(SIGN_IN_ROUTES.finishSignIn.reply, callOf("finishSignIn", { body }));
  }
}
