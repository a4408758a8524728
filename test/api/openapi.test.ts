import { ROUTES } from "@laneway/api";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { IdentityProvider } from "../kit/identity-provider.ts";
import { report, Stack, task } from "../kit/index.ts";
import { Caller, eventsIn } from "./caller.ts";
import addFormats from "ajv-formats";

test("the document is valid OpenAPI 3.1, and real requests and replies of every route match it", async () => {
  const provider = await IdentityProvider.start();
  const stack = await Stack.start({ env: provider.settings([{ group: "*", role: "viewer" }]) });
  provider.register(stack.gatewayUrl);
  provider.accounts.ada = { email: "ada@example.com", groups: [] };
  const admin = Caller.at(stack);
  const document = await new Caller(admin.url, null).ok("getOpenApi");
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");

  const ajv = addFormats(new Ajv2020({ strict: false, allErrors: true })).addSchema(
    { components: document.components },
    "api",
  );
  const errorsIn = (schema, value) => {
    const validate = ajv.compile(schema.$ref ? { $ref: `api${schema.$ref}` } : schema);
    return validate(value) ? [] : validate.errors;
  };
  const succeeded = new Set();
  async function call(name, request = {}, caller = admin) {
    const { requestBody, responses } = document.paths[ROUTES[name].path][ROUTES[name].method.toLowerCase()];
    const { status, type, body } = await caller.call(name, request);
    const media = (status < 300 ? responses[status] : document.components.responses.Problem).content[type];
    const errors = errorsIn(media.schema, body);
    if (type === "text/event-stream")
      errors.push(...eventsIn(body).flatMap(({ data }) => errorsIn(media["x-data-schema"], data)));
    if (status < 300 && request.body)
      errors.push(...errorsIn(requestBody.content["application/json"].schema, request.body));
    expect(errors, name).toEqual([]);
    if (status < 300) succeeded.add(name);
    return body;
  }

  stack.agent.on("build:b", report({ status: "blocked", question: "Why?", cost_usd: 0.5 }));
  stack.agent.on("advise", "echo Because.");
  const plan = stack.plan({ approval: "required", tasks: [task("a", { risk: "critical" }), task("b")] });
  await call("previewPlan", { body: plan });
  expect((await call("submitRun", { body: { ...plan, parallel: 0 } })).problems).toHaveLength(1);
  const { id: run } = await call("submitRun", { body: plan });
  await call("amendPlan", { run, body: { ...plan, context: "Be brief." } });
  await stack.when(run, ({ digest }) => digest);
  await call("approveRun", { run, body: { digest: (await call("getPlan", { run })).digest } });
  const { a } = (await stack.rest(run)).task;
  for (const name of [
    "listRuns",
    "getRun",
    "getTime",
    "getPlanFile",
    "listTasks",
    "getTask",
    "getDiff",
    "pauseRun",
    "getIdentity",
  ]) {
    await call(name, { run, task: "b" });
  }
  const { id: lane } = (await call("listLanes", { run, query: { task: "a" } })).items[0];
  for (const accept of ["text/plain", "text/event-stream"]) await call("getLog", { run, lane, headers: { accept } });
  await call("changeRun", { run, body: { priority: 1, limits: { timeout: "1h" } } });
  await call("approveTask", { run, task: "a", body: { commit: a.work } });
  await call("takeTask", { run, task: "b" });
  await call("tellTask", { run, task: "b", body: { text: "In euros." } });
  await call("retryTask", { run, task: "b", body: { note: "Because.", checks: ["true"] } });
  await call("skipTask", { run, task: "b", body: { dependents: "skip" } });
  await call("syncRun", { run });
  await call("resumeRun", { run });
  await call("followEvents", { run });
  await call("cancelRun", { run });
  await call("getRunDiff", { run });
  for (const name of ["listAttempts", "listCandidates", "listCommits"]) await call(name, { run, task: "a" });
  await call("revertTask", { run, task: "a" });
  await call("redoTask", { run, task: "b", body: { note: "In euros." } });

  const asked = await call("ask", { body: { repo: plan.repo, agent: stack.agent.spec, questions: ["Why?"] } });
  await call("getAnswers", { run: asked.id, query: { wait: "60s" } });
  await call("collectAnswers", { run: asked.id, body: {} });
  await call("cancelRun", { run: (await call("submitRun", { body: plan })).id });
  const repo = stack.plan({}).repo;
  const lesson = await call("addLesson", { body: { repo, kind: "verify", text: "Totals add up", paths: ["src"] } });
  for (const name of ["listLessons", "retireLesson"]) await call(name, { lesson: lesson.id, query: { repo } });
  await call("addWatch", { body: { name: "yearly", cron: "0 3 1 1 *", timezone: "Europe/Oslo", plan } });
  for (const name of ["listWatches", "removeWatch"]) await call(name, { watch: "yearly" });
  await call("createToken", { body: { name: "ci", role: "viewer", expires_at: "2999-01-01T00:00:00Z" } });
  await call("setBudget", { token: "ci", body: { cost_usd: 5, per: "day" } });
  for (const name of ["listBudgets", "listOwnBudgets", "removeBudget", "listActs"]) await call(name, { token: "ci" });
  for (const name of ["getStats", "listTokens", "revokeToken", "getOpenApi"]) await call(name, { token: "ci" });

  const redirect_uri = `${stack.gatewayUrl}/`;
  await call("getSignInProvider");
  const { url, verifier } = await call("startSignIn", { body: { redirect_uri, receiver: "console" } });
  const answer = await provider.answerFor(url, "ada");
  const { token } = await call("finishSignIn", { body: { redirect_uri, verifier, answer } });
  await call("signOut", {}, new Caller(admin.url, token));

  expect(Object.keys(ROUTES).filter((name) => !succeeded.has(name))).toEqual([]);
});
