export type Variables = Readonly<Record<string, string>>;
export type WorkerVariables = Readonly<Record<string, string | undefined>>;

/** A folder in which an agent keeps its things. Each lane gets one of its own, made anew from the user's. */
export interface AgentFolder {
  /** Relative to the home folder. */
  path: string;
  /** Where the user's is, if a variable has moved it. */
  movedTo?: string | undefined;
  /** Files that are copied, so that what a lane does to them stays in the lane. */
  settings?: readonly string[];
  /** Folders that are linked, and read-only in the sandbox. */
  libraries?: readonly string[];
  /** A JSON file whose tokens the agent renews. */
  login?: string;
}

/** What an agent needs of the machine, and of its user. */
export interface Needs {
  program: string;
  howToInstall: string;
  howToLogIn: string;
  /** The names of its provider's variables. */
  variables?: RegExp;
  /** Finds, in its settings, the names of further variables that the user has told it to read. */
  variablesInSettings?: RegExp;
  folders?(env: WorkerVariables): AgentFolder[];
}

/** For a program of which Laneway knows nothing. */
export function needsOfProgram([program = ""]: readonly string[]): Needs {
  return {
    program,
    howToInstall: "Install it, or correct its name in the plan.",
    howToLogIn: "Set its key where the workers run, and name that variable in LANEWAY_AGENT_ENV.",
  };
}
