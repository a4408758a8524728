import { reasonFor, type FailureCode } from "@laneway/domain";

/** What a person can do about a lane's failure. */
export function actionForFailure(code: FailureCode): string {
  return reasonFor({ code, message: "" }).action;
}
