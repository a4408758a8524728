import { useState } from "preact/hooks";
import { useConnection } from "../session/session.ts";

export interface Action {
  isBusy: boolean;
  /** Why the last try failed. */
  error: unknown;
  perform: (request: () => Promise<unknown>) => void;
}

/** A request that a person makes. Whatever comes of it, the page is read again. */
export function useAction(): Action {
  const { news } = useConnection();
  const [state, setState] = useState<Omit<Action, "perform">>({ isBusy: false, error: undefined });

  async function perform(request: () => Promise<unknown>): Promise<void> {
    setState({ isBusy: true, error: undefined });
    const error = await request().then(
      () => undefined,
      (failure: unknown) => failure,
    );
    setState({ isBusy: false, error });
    news.tell();
  }
  return { ...state, perform: (request) => void perform(request) };
}
