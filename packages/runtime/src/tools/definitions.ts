// Plain data with no imports, so that a host can list the tools without loading the rest.

/** What the user's settings put on offer. */
export interface Offer {
  readonly agents: ReadonlyArray<string>;
  readonly allowWrite: boolean;
}

export type ToolName = "dispatch" | "dispatch_review" | "dispatch_implement" | "dispatch_runs";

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

/** These sit in every prompt of the host, so a long list of agents is cut. */
const AGENT_LIST_LENGTH = 250;

const listOf = (agents: ReadonlyArray<string>): string => {
  const shown: string[] = [];
  for (const name of agents)
    if (JSON.stringify([...shown, name].join(", ")).length <= AGENT_LIST_LENGTH) shown.push(name);
  return [...shown, ...(shown.length < agents.length ? ["and more"] : [])].join(", ");
};

export const toolDefinitions = ({ agents, allowWrite }: Offer): ReadonlyArray<ToolDefinition> => {
  const names = listOf(agents);
  const shared = {
    focus: text("What to look at most."),
    cwd: text("The folder to work in. Default: the current project."),
    background: { type: "boolean", description: "Return an id at once; collect with dispatch_runs." },
  } as const;
  const task = {
    task: text("The whole task, with the context and paths it needs."),
    agent: text("name or name:model; a comma list runs several."),
    resume: text("A run's id, in place of agent, to continue its conversation."),
    model: text("Only if the user names one."),
    effort: text("Reasoning effort, such as low or high."),
    attach: { type: "array", items: { type: "string" }, description: "Paths of text files or images." },
    schema: { type: "object", description: "A JSON Schema for the answer, which comes back in data." },
    ...shared,
  } as const;
  const tools: ReadonlyArray<ToolDefinition> = [
    {
      name: "dispatch",
      title: "Ask another agent",
      description: `Hand a read-only task to another coding agent (${names}). Use it when the user names one, or for an independent second opinion. The agent sees none of this conversation. It can read, search and run commands, and cannot write.`,
      inputSchema: object(task, "task"),
      isReadOnly: true,
      callsProvider: true,
    },
    {
      name: "dispatch_review",
      title: "Review a change",
      description: `Have other coding agents (${names}) review a git change, and get one merged list of findings. Use it rather than dispatch to review a diff. By default it covers all uncommitted work. The agents see none of this conversation.`,
      inputSchema: object({
        agent: text("A comma list of name or name:model. Default: the user's reviewers."),
        base: text("Also review the commits since the merge base with this ref."),
        staged: { type: "boolean", description: "Review only what is staged." },
        commit: text("Review only this commit."),
        ...shared,
      }),
      isReadOnly: true,
      callsProvider: true,
    },
    {
      name: "dispatch_implement",
      title: "Let another agent make a change",
      description: `Have another coding agent (${names}) make a change in a git worktree of its own. Use it when the user asks that agent to write code. The agent sees none of this conversation. It returns a summary and the changed files; the user's tree is untouched until the user applies the change.`,
      inputSchema: object(
        { ...task, check: text("A command to run afterwards, with no network, such as the tests.") },
        "task",
      ),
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
          action: { type: "string", enum: ["list", "show", "wait", "cancel", "diff"] },
          id: text("A run's id or a groupId. Not for list."),
          offset: { type: "integer", description: "Where to read on, as a result that was cut says." },
        },
        "action",
      ),
      isReadOnly: false,
      callsProvider: false,
    },
  ];
  return tools.filter(({ name }) => allowWrite || name !== "dispatch_implement");
};

/** Any of the tools, whether or not it is on offer. */
export const findTool = (name: string): ToolDefinition | undefined =>
  toolDefinitions({ agents: [], allowWrite: true }).find((tool) => tool.name === name);
