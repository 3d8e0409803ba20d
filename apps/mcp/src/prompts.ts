// Hosts show these as slash commands. Each only tells the host's model which tool to call, and what to do with the result.
import { type GetPromptResult, type Prompt, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { canWrite, type Offer, type ToolName } from "@pi-cli-subagent/runtime/tools";
import { oneLine } from "@pi-cli-subagent/system";
import { CLAUDE_CODE } from "./clients.ts";

interface Definition {
  readonly name: string;
  readonly tool: ToolName;
  readonly description: string;
  /** What the first argument names, and what to do without it. */
  readonly agent: { readonly description: string; readonly otherwise: string };
  /** The second argument, which is free text. */
  readonly text: { readonly name: string; readonly description: string; readonly use: string };
  readonly purpose: string;
  readonly afterwards: string;
}

const SCOPE = "Put a branch, commit or path that it names in the parameter for that, and the rest in focus.";
const focus = { name: "focus", description: "What to look at most, or a branch to compare with", use: SCOPE };
const ANOTHER = "Choose an agent from another vendor than your own.";

const PROMPTS: ReadonlyArray<Definition> = [
  {
    name: "review",
    tool: "dispatch_review",
    description: "Have other agents review your change",
    agent: {
      description: "Who reviews, as a comma list",
      otherwise: "Leave out agent, so that my usual reviewers take it.",
    },
    text: focus,
    purpose: "have my change reviewed. Do not review it yourself",
    afterwards:
      "Show me every finding with its id, severity, file and line, and say where you disagree. Tell me if a reviewer failed or part of the change was left out. Change no file until I ask.",
  },
  {
    name: "second-opinion",
    tool: "dispatch",
    description: "Ask another agent what it thinks",
    agent: { description: "Whom to ask, as a comma list", otherwise: ANOTHER },
    text: {
      name: "question",
      description: "What to ask; default what you are working on",
      use: "That is the question.",
    },
    purpose:
      "get a second opinion, by default on what we are working on. The agent sees none of this conversation, so put the problem, the paths and the options in task. Leave out your own conclusion",
    afterwards: "Give me its answer faithfully, and then say where you differ. Change no file until I ask.",
  },
  {
    name: "fix",
    tool: "dispatch_fix",
    description: "Have another agent fix what a review finds, in a worktree",
    agent: { description: "Who fixes", otherwise: ANOTHER },
    text: focus,
    purpose: "have my change reviewed and fixed. If we have just had it reviewed, give that review's groupId as from",
    afterwards:
      "Tell me why it stopped, what changed, which findings remain, and the command that applies it. Do not apply it yourself.",
  },
];

const offered = ({ allowWrite }: Offer): ReadonlyArray<Definition> =>
  PROMPTS.filter(({ tool }) => allowWrite || !canWrite(tool));

export const listPrompts = (offer: Offer): Prompt[] =>
  offered(offer).map(({ name, description, agent, text }) => ({
    name,
    description,
    arguments: [
      { name: "agent", description: `${agent.description}: ${oneLine(offer.agents.join(", "), 120)}`, required: false },
      { name: text.name, description: text.description, required: false },
    ],
  }));

export const getPrompt = (
  offer: Offer,
  { name, arguments: given = {} }: { readonly name: string; readonly arguments?: Record<string, string> | undefined },
  client: string | undefined,
): GetPromptResult => {
  const prompt = offered(offer).find((each) => each.name === name);
  if (!prompt) {
    const why = PROMPTS.some((each) => each.name === name) ? " It needs allowWrite in the settings." : "";
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `There is no prompt named ${JSON.stringify(oneLine(name, 80))}.${why}`,
    );
  }
  // Arguments come by position, so someone who names no agent has the start of their text in its place.
  const first = given.agent?.trim() ?? "";
  const agents = first
    .split(",")
    .map((agent) => agent.trim())
    .filter(Boolean);
  const isAgent = agents.length > 0 && agents.every((agent) => offer.agents.includes(agent.split(":")[0] ?? ""));
  const text = [isAgent ? "" : first, given[prompt.text.name] ?? ""].join(" ").trim();
  // Claude Code sends one word for each argument and drops the rest, but shows its model the whole line.
  const words = client === CLAUDE_CODE ? "Read all that I typed after the command." : `I add: ${JSON.stringify(text)}.`;
  const lines = [
    `Call the subagent server's ${prompt.tool} tool to ${prompt.purpose}.`,
    isAgent ? `Set agent to ${JSON.stringify(agents.join(","))}.` : prompt.agent.otherwise,
    ...(text ? [`${words} ${prompt.text.use} If it names an agent, use that one.`] : []),
    "While a run is queued or running, wait for it with dispatch_runs.",
    prompt.afterwards,
  ];
  return {
    description: prompt.description,
    messages: [{ role: "user", content: { type: "text", text: lines.join("\n") } }],
  };
};
