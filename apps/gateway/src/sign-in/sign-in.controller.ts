import type { Reply, SignIn, StartedSignIn } from "@laneway/api";
import { Controller } from "@nestjs/common";
import { tokenHashOf } from "../access/authenticator.ts";
import { Handles, type Call } from "../http/handles.ts";
import { SignInService } from "./sign-in.service.ts";

@Controller()
export class SignInController {
  constructor(private readonly signIns: SignInService) {}

  @Handles("getSignInProvider")
  provider(): Reply<"getSignInProvider"> {
    return { issuer: this.signIns.issuer };
  }

  @Handles("startSignIn")
  start({ body }: Call<"startSignIn">): Promise<StartedSignIn> {
    return this.signIns.start(body);
  }

  @Handles("finishSignIn")
  finish({ body }: Call<"finishSignIn">): Promise<SignIn> {
    return this.signIns.finish(body);
  }

  @Handles("signOut")
  async signOut({ caller, reply }: Call<"signOut">): Promise<Reply<"signOut">> {
    return { ended: await this.signIns.signOut(caller, tokenHashOf(reply.request)) };
  }
}
