import type { Environment } from "@laneway/runtime";
import { isSecretVariable, logInsIn, withoutLogIns } from "./credentials.ts";

export type Variables = Record<string, string>;

const anyOf = (...names: string[]): RegExp => new RegExp(`^(${names.join("|")})$`, "i");

const VERSION_MANAGERS = [
  "(NVM|FNM|VOLTA|ASDF|MISE|PYENV|RBENV|NODENV|GOENV|JENV|RUSTUP|SDKMAN|COREPACK|HOMEBREW)_\\w+",
  "(JAVA|JDK|MAVEN|M2|GRADLE|KOTLIN|ANDROID|ANDROID_NDK)_HOME|ANDROID_SDK_ROOT|DOTNET_ROOT",
  "CONDA_(EXE|PREFIX|DEFAULT_ENV)|GEM_(HOME|PATH)|GO(ROOT|TOOLCHAIN|FLAGS|EXPERIMENT)",
];
const COMPILERS = [
  "CC|CXX|(C|CXX|CPP|LD|RUST)FLAGS|CGO_\\w+|SDKROOT|DEVELOPER_DIR|MACOSX_DEPLOYMENT_TARGET|CUDA_(HOME|PATH)",
  "NODE_OPTIONS|JAVA_TOOL_OPTIONS|(MAVEN|GRADLE)_OPTS|OPENSSL_DIR|LOCALE_ARCHIVE|NIX_(CFLAGS_COMPILE|LDFLAGS|LD\\w*)",
];
const SEARCH_PATHS = [
  "PATH|PYTHONPATH|NODE_PATH|RUBYLIB|PERL5LIB|CLASSPATH",
  "((DY)?LD_)?LIBRARY_PATH|CPATH|PKG_CONFIG_PATH|CMAKE_PREFIX_PATH",
];
const PACKAGE_MANAGERS = [
  "P?NPM_CONFIG_.+|(YARN|BUN_CONFIG|PIP|UV|POETRY|PIPENV|PDM|BUNDLE)_\\w+",
  "CARGO_(REGISTRY|REGISTRIES|HTTP|NET)_\\w+|GO(PROXY|NOPROXY|PRIVATE|SUMDB|NOSUMDB|INSECURE)",
];
const BROWSERS = ["(PLAYWRIGHT|PUPPETEER)_\\w+|CYPRESS_(CACHE_FOLDER|\\w+_BINARY|DOWNLOAD_\\w+)|CHROME_(BIN|PATH)"];

const TOOL_VARIABLE = anyOf(...VERSION_MANAGERS, ...COMPILERS, ...SEARCH_PATHS, ...PACKAGE_MANAGERS, ...BROWSERS);
/** These say where to look for code. */
export const SEARCH_PATH = anyOf(...SEARCH_PATHS, "VIRTUAL_ENV|CONDA_PREFIX");
/** Every program needs these to reach anything at all. */
export const NETWORK_VARIABLE = anyOf(
  "(HTTPS?|ALL|NO)_PROXY|NODE_USE_ENV_PROXY",
  "NODE_EXTRA_CA_CERTS|(NIX_)?SSL_CERT_(FILE|DIR)|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO|PIP_CERT|NPM_CONFIG_CAFILE",
);

/** These name a place to write to, which lanes would then share, or describe the command that started Laneway. */
const NOT_FOR_LANES = anyOf(
  "P?NPM_CONFIG_(\\w*PREFIX|CACHE|\\w+[_-]DIR|DEVDIR|\\w+CONFIG|USER_AGENT|NODE_GYP|INIT_MODULE|NPM_VERSION|YES|CALL|PACKAGE)",
  "(YARN|PIP|UV|POETRY|PIPENV|PDM|MISE)_(\\w*CACHE\\w*|GLOBAL_FOLDER|STATE_DIR|CONFIG_(FILE|DIR)|ACTIVE|TARGET|PREFIX)",
  "UV_(PROJECT\\w*|RUN_\\w+)|POETRY_VIRTUALENVS_PATH|BUNDLE_(GEMFILE|PATH|BIN\\w*|APP_CONFIG|USER_\\w+)",
  "COREPACK_(HOME|ROOT)|(PYENV|RBENV|NODENV)_DIR|HOMEBREW_(?!PREFIX|CELLAR)\\w+",
);

export interface ShellVariables {
  /** For every program of a lane. */
  common: Variables;
  /** These win over the others in `setup`, since they still hold the log-ins of registries. */
  setupOnly: Variables;
  secrets: string[];
}

/** The variables of a user's shell that choose or configure a tool. */
export function toolVariablesOf(shell: Environment): ShellVariables {
  const found: ShellVariables = { common: {}, setupOnly: {}, secrets: [] };
  for (const [name, value] of Object.entries(shell)) {
    if (value === undefined) continue;
    if (NETWORK_VARIABLE.test(name)) {
      found.common[name] = value;
      found.secrets.push(...logInsIn(value));
    } else if (TOOL_VARIABLE.test(name) && !NOT_FOR_LANES.test(name)) {
      addToolVariable(found, name, value);
    }
  }
  return found;
}

function addToolVariable(found: ShellVariables, name: string, value: string): void {
  if (/PUBLISH|PYPI_TOKEN/i.test(name)) return;
  const secrets = isSecretVariable(name) ? [value] : logInsIn(value);
  found.secrets.push(...secrets);
  found.setupOnly[name] = value;
  if (!isSecretVariable(name)) found.common[name] = withoutLogIns(value);
}
