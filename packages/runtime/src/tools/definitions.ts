// This loads no Effect, so that a host can list the tools without loading the rest.
import { type Flag, type ToolName, toolFlagsOf } from "@pi-cli-subagent/presentation/verbs";

export type { ToolName };

/** What the user's settings put on offer. */
export interface Offer {
  readonly agents: ReadonlyArray<string>;
  readonly allowWrite: boolean;
}

export type ToolParameter = {
  readonly type: "string" | "boolean" | "integer" | "array" | "object";
  readonly description?: string;
  readonly enum?: ReadonlyArray<string>;
  readonly items?: { readonly type: "string" };
};

export interface ToolDefinition {
  readonly name: ToolName;
  readonly title: string;
  readonly description: string;
  readonly inputSchema: {
    readonly type: "object";
    readonly properties: Readonly<Record<string, ToolParameter>>;
    readonly required: ReadonlyArray<string>;
    readonly additionalProperties: false;
  };
  /** Whether it leaves everything as it was, our own records aside. */
  readonly isReadOnly: boolean;
  /** Whether it sends anything to a model's provider. */
  readonly callsProvider: boolean;
}

const text = (description: string): ToolParameter => ({ type: "string", description });
const object = (properties: Record<string, ToolParameter>, ...required: string[]): ToolDefinition["inputSchema"] => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

const parameterOf = ({ value, type, isRepeatable, tool: description = "" }: Flag): ToolParameter => {
  if (isRepeatable) return { type: "array", items: { type: "string" }, description };
  return {
    type: !value ? "boolean" : type === "json" ? "object" : type === "count" ? "integer" : "string",
    description,
  };
};

const flagParameters = (tool: ToolName): Record<string, ToolParameter> =>
  Object.fromEntries(toolFlagsOf(tool).map(([name, flag]) => [flag.field ?? name, parameterOf(flag)]));

/** These sit in every prompt of the host, so a long list of agents is cut. */
const AGENT_LIST_LENGTH = 180;

const listOf = (agents: ReadonlyArray<string>): string => {
  const shown: string[] = [];
  for (const name of agents)
    if (JSON.stringify([...shown, name].join(", ")).length <= AGENT_LIST_LENGTH) shown.push(name);
  return [...shown, ...(shown.length < agents.length ? ["and more"] : [])].join(", ");
};

export const toolDefinitions = ({ agents, allowWrite }: Offer): ReadonlyArray<ToolDefinition> => {
  const names = listOf(agents);
  const task = {
    task: text("The whole task, with the context and paths it needs."),
    agent: text("name or name:model; a comma list runs several."),
    resume: text("A run's id, in place of agent, to continue its conversation."),
  };
  const paths: ToolParameter = {
    type: "array",
    items: { type: "string" },
    description: "Narrow the change to these paths or globs.",
  };
  const tools: ReadonlyArray<ToolDefinition> = [
    {
      name: "dispatch",
      title: "Ask another agent",
      description: `Hand a read-only task to another coding agent (${names}). Use it when the user names one, or for an independent second opinion. The agent sees none of this conversation. It can read, search and run commands, and cannot write.`,
      inputSchema: object({ ...task, ...flagParameters("dispatch") }, "task"),
      isReadOnly: true,
      callsProvider: true,
    },
    {
      name: "dispatch_review",
      title: "Review a change",
      description: `Have other coding agents (${names}) review a git change, and get one merged list of findings. Use it rather than dispatch to review a diff. By default it covers all uncommitted work. The agents see none of this conversation.`,
      inputSchema: object({
        agent: text("A comma list of name or name:model. Default: the user's reviewers."),
        ...flagParameters("dispatch_review"),
        paths,
      }),
      isReadOnly: true,
      callsProvider: true,
    },
    {
      name: "dispatch_implement",
      title: "Let another agent make a change",
      description: `Have another coding agent (${names}) make a change in a git worktree of its own. Use it when the user asks that agent to write code. The agent sees none of this conversation. It returns a summary and the changed files; the user's tree is untouched until the user applies the change.`,
      inputSchema: object({ ...task, ...flagParameters("dispatch_implement") }, "task"),
      isReadOnly: false,
      callsProvider: true,
    },
    {
      name: "dispatch_fix",
      title: "Have another agent fix a review's findings",
      description: `Have an agent (${names}) fix a review's findings in a worktree, and others review again, until it is clean or stops. Use it when the user asks for that. They see none of this conversation.`,
      inputSchema: object({ agent: text("The fixer."), ...flagParameters("dispatch_fix"), paths }, "agent"),
      isReadOnly: false,
      callsProvider: true,
    },
    {
      name: "dispatch_runs",
      title: "Follow dispatched runs",
      description:
        "Follow runs that were dispatched. Use wait for one that is queued or running, again until it has ended. A review's groupId gives its report; diff shows what a run changed.",
      inputSchema: object(
        {
          action: { type: "string", enum: ["list", "show", "wait", "cancel", "diff", "usage"] },
          id: text("A run's id, a groupId, or last. Not for list or usage."),
          since: text("For usage: an age, such as 7d."),
          offset: { type: "integer", description: "Where to read on, as a result that was cut says." },
        },
        "action",
      ),
      isReadOnly: false,
      callsProvider: false,
    },
  ];
  return tools.filter(({ name }) => allowWrite || !canWrite(name));
};

/** Whether a tool lets an agent write, which needs `allowWrite`. */
export const canWrite = (name: ToolName): boolean => name === "dispatch_implement" || name === "dispatch_fix";

/** Any of the tools, whether or not it is on offer. */
export const findTool = (name: string): ToolDefinition | undefined =>
  toolDefinitions({ agents: [], allowWrite: true }).find((tool) => tool.name === name);
