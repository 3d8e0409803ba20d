import { type ClientContext, type ContentBlock, PROTOCOL_VERSION } from "@agentclientprotocol/sdk";
import type { PlanHost, PluginEvent, Run } from "@pi-cli-subagent/plugin-host";
import type { z } from "zod";
import { Refusal } from "./failure.ts";
import { Initialized, Session } from "./messages.ts";

/** An answer that is checked, which the SDK's types alone do not give. */
export const read = <A>(shape: z.ZodType<A>, method: string, answer: unknown): A => {
  const { data, error } = shape.safeParse(answer ?? {});
  if (!error) return data;
  const [issue] = error.issues;
  throw new Refusal("malformed-stream", `The agent's answer to ${method} is not valid at "${issue?.path.join(".")}".`);
};

/** Everything before the prompt. It gives the session's id. */
export const openSession = async (
  agent: ClientContext,
  run: Run,
  host: PlanHost,
  emit: (events: ReadonlyArray<PluginEvent>) => unknown,
): Promise<string> => {
  // The host is outside the fence, so it offers no files and no terminal.
  const clientCapabilities = { fs: { readTextFile: false, writeTextFile: false }, terminal: false };
  const answer = await agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities });
  const { protocolVersion, agentInfo, agentCapabilities: can = {} } = read(Initialized, "initialize", answer);
  emit([{ type: "session", agentVersion: agentInfo?.version }]);
  if (protocolVersion !== PROTOCOL_VERSION) {
    const message = `The agent speaks ACP version ${protocolVersion}, and we speak version ${PROTOCOL_VERSION}.`;
    throw new Refusal("incompatible-version", message, "Update whichever is older.");
  }
  if (run.images.length > 0 && !can.promptCapabilities?.image) {
    throw new Refusal("agent-error", "This agent does not take images.", "Attach text, or choose another agent.");
  }

  // State in the session folder is a copy already. State in the user's folders is shared with other follow-ups.
  const isShared = (host.login.stateDirs ?? []).length > 0;
  const method = run.resume === undefined ? "session/new" : resumeMethod(can, isShared);
  if (run.resume !== undefined && isShared && method !== "session/fork") {
    const message = "This agent cannot fork a conversation, so other follow-ups of the same run share this one.";
    emit([{ type: "notice", kind: "shared-session", message }]);
  }
  const { cwd, addDirs } = host.policy;
  const additionalDirectories = can.sessionCapabilities?.additionalDirectories ? addDirs : undefined;
  const params = { cwd, mcpServers: [], additionalDirectories, sessionId: run.resume };
  let session = read(Session, method, await agent.request<unknown>(method, params));
  const sessionId = session.sessionId ?? (method === "session/fork" ? undefined : run.resume);
  if (sessionId === undefined)
    throw new Refusal("malformed-stream", `The agent's answer to ${method} has no sessionId.`);
  emit([{ type: "session", sessionId }]);

  // The levels of thought on offer depend on the model, so that comes first.
  if (run.model !== undefined) session = await choose(agent, sessionId, session, "model", run.model);
  if (run.effort !== undefined) session = await choose(agent, sessionId, session, "thought_level", run.effort);
  const model = optionOf(session, "model")?.currentValue ?? session.models?.currentModelId;
  emit([{ type: "session", model, effort: optionOf(session, "thought_level")?.currentValue }]);
  return sessionId;
};

const resumeMethod = (can: NonNullable<Initialized["agentCapabilities"]>, isShared: boolean): string => {
  if (isShared && can.sessionCapabilities?.fork) return "session/fork";
  if (can.sessionCapabilities?.resume) return "session/resume";
  if (can.loadSession) return "session/load";
  throw new Refusal("agent-error", "This agent cannot resume a conversation.", "Start a new run with the whole task.");
};

const optionOf = (
  { configOptions }: Session,
  wanted: string,
): NonNullable<Session["configOptions"]>[number] | undefined =>
  configOptions?.find(({ category, id }) => (category ?? id) === wanted);

/** A choice that the agent cannot take fails the run: another model's answer would be a surprise on the bill. */
const choose = async (
  agent: ClientContext,
  sessionId: string,
  session: Session,
  category: "model" | "thought_level",
  value: string,
): Promise<Session> => {
  const option = optionOf(session, category);
  if (option?.currentValue === value) return session;
  if (option) {
    const method = "session/set_config_option";
    return read(Session, method, await agent.request(method, { sessionId, configId: option.id, value }));
  }
  if (category === "model" && session.models) {
    await agent.request("session/set_model", { sessionId, modelId: value });
    return { ...session, models: undefined };
  }
  const what = category === "model" ? "model" : "effort";
  const hint = `Leave out --${what}, and set it in the agent's \`command\` or \`env\`.`;
  throw new Refusal("agent-error", `This agent offers no choice of ${what} over ACP.`, hint);
};

export const promptOf = ({ prompt, images }: Run): ContentBlock[] => [
  { type: "text", text: prompt },
  ...images.map(({ mediaType, bytes }) => ({
    type: "image" as const,
    mimeType: mediaType,
    data: Buffer.from(bytes).toString("base64"),
  })),
];
