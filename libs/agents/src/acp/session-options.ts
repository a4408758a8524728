import * as acp from "@agentclientprotocol/sdk";
import { EFFORTS, type Effort } from "@laneway/domain";
import { agentFailed } from "../session/provider-failure.ts";

type Session = acp.NewSessionResponse;

/** Returns the session with the options that it has under that model. */
export async function chooseModel(agent: acp.ClientContext, session: Session, model: string): Promise<Session> {
  const { sessionId, configOptions } = session;
  const option = configOptions?.find(({ category }) => category === "model");
  try {
    if (option === undefined) {
      await agent.request("session/set_model", { sessionId, modelId: model });
      return session;
    }
    const changed = await agent.request("session/set_config_option", { sessionId, configId: option.id, value: model });
    return { ...session, ...changed };
  } catch (error) {
    throw error instanceof acp.RequestError
      ? agentFailed(`it does not take the model ${model} (${error.message})`)
      : error;
  }
}

/** Takes the nearest level that the model has, and of two the lower. False if it has none. */
export async function chooseEffort(agent: acp.ClientContext, session: Session, effort: Effort): Promise<boolean> {
  const { sessionId, configOptions } = session;
  const option = configOptions?.find(({ category }) => category === "thought_level");
  if (option?.type !== "select") return false;
  const offered = option.options.flatMap((each) => ("options" in each ? each.options : [each]));
  const distanceOf = (level: Effort): number => Math.abs(EFFORTS.indexOf(level) - EFFORTS.indexOf(effort));
  const levels = EFFORTS.filter((level) => offered.some(({ value }) => value === level));
  const [nearest] = levels.toSorted((a, b) => distanceOf(a) - distanceOf(b));
  if (nearest === undefined) return false;
  await agent.request("session/set_config_option", { sessionId, configId: option.id, value: nearest });
  return true;
}
