import type { LogIn } from "../login/log-in.ts";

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

/** All that configures an agent, as text. It is read from the user's set-up, changed, and written to a lane's home. */
export interface AgentSettings {
  variables: Variables;
  /** Its settings and its log-in, by their paths in a lane's home. */
  files: Readonly<Record<string, string>>;
  /** The user's own file behind each of `files`, and behind each variable that was taken from a file. */
  origins: Readonly<Record<string, string>>;
  /** On a laptop, as opposed to a service. */
  local: boolean;
}

/** How to tell that a program is too old. */
export interface Release {
  leastVersion: string;
  /** Matches the names of its npm packages, and of its folder where an installer keeps one for each version. */
  packageName: RegExp;
  howToUpdate: string;
}

/** What an agent needs of the machine, and of its user. */
export interface Needs {
  program: string;
  howToInstall: string;
  howToLogIn: string;
  release?: Release;
  /** The names of its provider's variables. */
  variables?: RegExp;
  /** Finds, in its settings, the names of further variables that the user has told it to read. */
  variablesInSettings?: RegExp;
  /** Hosts that it asks by itself, for statistics or updates, and does without. */
  optionalHosts?: readonly string[];
  folders?(env: WorkerVariables): AgentFolder[];
  /** Makes the user's settings fit for a lane. */
  prepare?(settings: AgentSettings, env: WorkerVariables): AgentSettings;
  /** Works out how it will log in with these settings. */
  logIn?(settings: AgentSettings): LogIn;
}

/** For a program of which Laneway knows nothing. */
export function needsOfProgram([program = ""]: readonly string[]): Needs {
  return {
    program,
    howToInstall: "Install it, or correct its name in the plan.",
    howToLogIn: "Set its key where the workers run, and name that variable in LANEWAY_AGENT_ENV.",
  };
}
