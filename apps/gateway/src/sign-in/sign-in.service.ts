import {
  isWithin,
  PERMISSIONS,
  type FinishSignInRequest,
  type Grant,
  type SignIn,
  type StartedSignIn,
  type StartSignInRequest,
} from "@laneway/api";
import { Refusal, sha256 } from "@laneway/domain";
import { SETTINGS } from "@laneway/service";
import {
  addPerson,
  bindOpenRuns,
  Database,
  endSignIn,
  findToken,
  lockPerson,
  recordAct,
  revokeToken,
  savePersonsRights,
  storeSignIn,
  tokensMadeBy,
  type Transaction,
} from "@laneway/store";
import { Inject, Injectable } from "@nestjs/common";
import { newSecret } from "../access/new-secret.ts";
import { GroupBudgets } from "../budgets/group-budgets.ts";
import type { GatewaySettings } from "../settings.ts";
import { roleFor, type GroupRole } from "./group-roles.ts";
import { OidcProvider, type Vouched } from "./oidc-provider.ts";
import { namesFor } from "./person-names.ts";
import { signInFailed } from "./provider-errors.ts";

const MOST_GROUPS_NAMED = 10;

/** Turns the provider's word for a person into a token of the gateway's own. The provider's tokens are not kept. */
@Injectable()
export class SignInService {
  readonly #provider: OidcProvider | null;

  constructor(
    private readonly database: Database,
    private readonly groupBudgets: GroupBudgets,
    @Inject(SETTINGS) { oidc, fetch }: GatewaySettings,
  ) {
    this.#provider = oidc && new OidcProvider(oidc, fetch);
  }

  get issuer(): string | null {
    return this.#provider?.settings.issuer ?? null;
  }

  start(request: StartSignInRequest): Promise<StartedSignIn> {
    return this.#requireProvider().start(request);
  }

  async finish(request: FinishSignInRequest): Promise<SignIn> {
    const provider = this.#requireProvider();
    const { roles, signInMs, groupsClaim } = provider.settings;
    await this.groupBudgets.storeOnce();
    const vouched = await provider.finish(request);
    const role = roleFor(roles, vouched.groups);
    if (role) {
      const signIn = await this.database.transaction((transaction) => admit(transaction, vouched, role, signInMs));
      // The person may have come into a group that has a budget.
      await bindOpenRuns(this.database);
      return signIn;
    }

    await this.database.transaction(async (transaction) => {
      const name = await lockPerson(transaction, vouched.account);
      if (name !== undefined) await revokeLostRights(transaction, name, null);
    });
    throw noRole(vouched.groups, groupsClaim);
  }

  /** False for a token that is no sign-in. */
  signOut({ name }: Grant, tokenHash: string): Promise<boolean> {
    return this.database.transaction(async (transaction) => {
      const hasEnded = await endSignIn(transaction, tokenHash);
      if (hasEnded) await recordAct(transaction, { actor: name, type: "person.signed_out" });
      return hasEnded;
    });
  }

  #requireProvider(): OidcProvider {
    if (this.#provider) return this.#provider;
    throw new Refusal("conflict", {
      code: "sign_in.unconfigured",
      message: "This gateway has no sign-in provider.",
      action: "Use a token in LANEWAY_TOKEN, or ask its operator to set LANEWAY_OIDC_ISSUER.",
    });
  }
}

async function admit(
  transaction: Transaction,
  vouched: Vouched,
  given: GroupRole,
  lifetimeMs: number,
): Promise<SignIn> {
  const { account, claims, nonce } = vouched;
  const { group, role, repos, pools } = given;
  const name =
    (await lockPerson(transaction, account)) ?? (await addPerson(transaction, account, namesFor(account, claims)));
  const grant: Grant = { name, role, repos, pools, expires_at: null };
  await revokeLostRights(transaction, name, grant);
  const row = await savePersonsRights(transaction, grant, group);

  const token = newSecret();
  const expiresAt = await storeSignIn(transaction, { hash: sha256(token), token: row, nonce, lifetimeMs });
  if (!expiresAt) throw signInFailed("That sign-in has been finished before.");
  await recordAct(transaction, {
    actor: name,
    type: "person.signed_in",
    message: `${role}, through the group ${group}`,
  });
  return { ...grant, expires_at: expiresAt.toISOString(), permissions: [...PERMISSIONS[role]], token };
}

/** Whatever has more rights than the person has now ends: their sign-ins and watches, and the tokens that they made. */
async function revokeLostRights(transaction: Transaction, name: string, now: Grant | null): Promise<void> {
  const own = await findToken(transaction, name);
  for (const token of [own ?? [], await tokensMadeBy(transaction, name)].flat()) {
    const isStillGiven =
      now !== null &&
      isWithin(token, now) &&
      PERMISSIONS[token.role].every((each) => PERMISSIONS[now.role].includes(each));
    if (isStillGiven) continue;
    await revokeToken(transaction, token.id);
    const message =
      token === own ? `${name}, whose groups now give less` : `${token.name}, whose maker has lost rights`;
    await recordAct(transaction, { actor: name, type: "token.revoked", message });
  }
}

function noRole(groups: readonly string[], claim: string): Refusal {
  const some = groups.slice(0, MOST_GROUPS_NAMED).join(", ") + (groups.length > MOST_GROUPS_NAMED ? " and more" : "");
  return new Refusal("forbidden", {
    code: "sign_in.no_role",
    message:
      groups.length === 0
        ? `The provider knows you, but names no group of yours in the claim ${claim}.`
        : `The provider knows you, but none of your groups has a role here: ${some}.`,
    action: "Ask to join a group that has one, or ask the gateway's operator to add yours to LANEWAY_OIDC_ROLES.",
  });
}
