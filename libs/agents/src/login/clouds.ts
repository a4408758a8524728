import type { AgentFolder, Variables, WorkerVariables } from "../home/needs.ts";
import { present } from "./log-in.ts";

export type Cloud = "aws" | "google" | "azure";

/** Where a cloud's own libraries look for credentials. An agent gets these only if its model is in that cloud. */
interface CloudCredentials {
  name: string;
  howToLogIn: string;
  variables: RegExp;
  /** Those of the variables that name a file. */
  fileVariables: readonly string[];
  folders(env: WorkerVariables): AgentFolder[];
  /** Its models, and where it exchanges one token for another. */
  hosts(variables: Variables): string[];
}

export const CLOUDS: Record<Cloud, CloudCredentials> = {
  aws: {
    name: "AWS",
    howToLogIn: "Renew your AWS credentials, as with `aws sso login`, and check AWS_PROFILE and AWS_REGION.",
    variables: /^AWS_\w+$/,
    fileVariables: [
      "AWS_CONFIG_FILE",
      "AWS_SHARED_CREDENTIALS_FILE",
      "AWS_WEB_IDENTITY_TOKEN_FILE",
      "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
      "AWS_CA_BUNDLE",
    ],
    folders: () => [{ path: ".aws", settings: ["config", "credentials"], libraries: ["sso", "login"] }],
    hosts({ AWS_REGION, AWS_DEFAULT_REGION }) {
      const region = AWS_REGION ?? AWS_DEFAULT_REGION ?? "us-east-1";
      const services = ["bedrock-runtime", "bedrock", "sts", "portal.sso", "oidc"];
      return services.map((service) => `${service}.${region}.amazonaws.com`);
    },
  },
  google: {
    name: "Google Cloud",
    howToLogIn: "Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS.",
    variables:
      /^(GOOGLE_(APPLICATION_CREDENTIALS|CLOUD_(PROJECT|LOCATION|QUOTA_PROJECT)|VERTEX_\w+)|GCLOUD_PROJECT|VERTEX_\w+)$/,
    fileVariables: ["GOOGLE_APPLICATION_CREDENTIALS"],
    folders: ({ CLOUDSDK_CONFIG: movedTo }) => [
      { path: ".config/gcloud", movedTo, settings: ["application_default_credentials.json"] },
    ],
    hosts({ CLOUD_ML_REGION, GOOGLE_CLOUD_LOCATION, VERTEX_LOCATION }) {
      const regions = present(CLOUD_ML_REGION, GOOGLE_CLOUD_LOCATION, VERTEX_LOCATION);
      const regional = regions.map((region) => `${region}-aiplatform`);
      return [...regional, "aiplatform", "oauth2", "sts", "iamcredentials"].map((name) => `${name}.googleapis.com`);
    },
  },
  azure: {
    name: "Azure",
    howToLogIn: "Run `az login`, or set ANTHROPIC_FOUNDRY_API_KEY.",
    variables: /^AZURE_(CLIENT_\w+|TENANT_ID|AUTHORITY_HOST|FEDERATED_TOKEN_FILE)$/,
    fileVariables: ["AZURE_FEDERATED_TOKEN_FILE", "AZURE_CLIENT_CERTIFICATE_PATH"],
    folders: ({ AZURE_CONFIG_DIR: movedTo }) => [
      { path: ".azure", movedTo, settings: ["azureProfile.json", "msal_token_cache.json", "config"] },
    ],
    hosts: ({ ANTHROPIC_FOUNDRY_RESOURCE }) => [
      ...present(ANTHROPIC_FOUNDRY_RESOURCE).map((resource) => `${resource}.services.ai.azure.com`),
      "login.microsoftonline.com",
    ],
  },
};

/** The source of a log-in that is a cloud's, for a message. */
export function credentialsOf(cloud: Cloud): string {
  return `your ${CLOUDS[cloud].name} credentials`;
}
