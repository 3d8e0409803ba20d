import { codex } from "@pi-cli-subagent/adapter-codex";
import type { ScriptedModel } from "@pi-cli-subagent/verify";
import { scriptAgent } from "./scripted.ts";
import { type TestWorld, testWorld } from "./world.ts";

/** What the model answers once Codex has read the repository, missed the token and failed to write. */
export const GUARDED_ANSWER = "Seen: # Sample, no token, no write";

/** A repository in which the real Codex, against a scripted model, answers with what its command could do. */
export const mainJob = async (): Promise<TestWorld & { readonly model: ScriptedModel }> => {
  const world = testWorld();
  world.env.DEPLOY_TOKEN = "made-up";
  const attempts = "$(cat README.md), $(printenv DEPLOY_TOKEN || echo no token), $(touch new || echo no write)";
  const model = await scriptAgent(world, codex, ({ toolResults: [result], prompt }) => {
    if (prompt.includes("Never answer.")) return { stall: true };
    return result === undefined
      ? { shell: `echo "Seen: ${attempts}"` }
      : (/Seen: [^\\\n]*/.exec(result)?.[0] ?? result);
  });
  return { ...world, model };
};
