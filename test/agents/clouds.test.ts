import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { until } from "../kit/index.ts";
import { AGENTS_UNDER_TEST, startRig } from "./rig.ts";

/** Stands for a cloud. It hands out a token, and notes how each request for a model was signed. */
async function startCloud() {
  const signatures: string[] = [];
  const server = createServer(({ url = "", headers }, response) => {
    if (url === "/subject") return void response.end("a-subject-token");
    if (url !== "/token") return void signatures.push(headers.authorization ?? "");
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ access_token: "a-google-token", expires_in: 3600 }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, signatures };
}

const AWS_PROFILE = () => ({
  ".aws/credentials": "[work]\naws_access_key_id = DUMMYKEYID\naws_secret_access_key = dummy-secret-for-the-mock\n",
});

const GOOGLE_DEFAULTS = (url: string) => ({
  ".config/gcloud/application_default_credentials.json": JSON.stringify({
    type: "external_account",
    audience: "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/p/providers/p",
    subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
    token_url: `${url}/token`,
    credential_source: { url: `${url}/subject` },
  }),
});

const CASES = [
  {
    name: "claude",
    cloud: "Bedrock",
    home: AWS_PROFILE,
    variables: (url: string) => ({
      CLAUDE_CODE_USE_BEDROCK: "1",
      ANTHROPIC_BEDROCK_BASE_URL: url,
      AWS_PROFILE: "work",
      AWS_REGION: "eu-west-1",
    }),
    signature: "Credential=DUMMYKEYID/",
  },
  {
    name: "gemini",
    cloud: "Vertex",
    home: GOOGLE_DEFAULTS,
    variables: (url: string) => ({
      GOOGLE_GENAI_USE_VERTEXAI: "true",
      GOOGLE_VERTEX_BASE_URL: url,
      GOOGLE_CLOUD_PROJECT: "shop",
      GOOGLE_CLOUD_LOCATION: "global",
    }),
    signature: "Bearer a-google-token",
  },
] as const;

test.for(CASES.filter(({ name }) => AGENTS_UNDER_TEST.includes(name)))(
  "$name signs its requests to $cloud with the user's usual credentials, in the sandbox",
  async ({ name, home, variables, signature }) => {
    const { url, signatures } = await startCloud();
    const { submit } = await startRig(name, { laptop: true, home: () => home(url), variables: () => variables(url) });

    await submit();

    expect(await until(() => signatures[0])).toContain(signature);
  },
);
