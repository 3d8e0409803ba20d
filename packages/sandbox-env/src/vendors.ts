import { facts as claude } from "@pi-cli-subagent/adapter-claude/facts";
import { facts as codex } from "@pi-cli-subagent/adapter-codex/facts";
import { facts as gemini } from "@pi-cli-subagent/adapter-gemini/facts";
import { copilotFacts, openCodeFacts } from "../../adapter-acp/src/facts.ts";

/** Space-separated names in a folder. It is at `usual`, from the home folder, and also wherever `variable` moves it. */
export type SecretFiles = readonly [usual: string, variable: string | undefined, names: string];

interface VendorFacts {
  /** Its logins, and its settings where they often hold a gateway's or an MCP server's key. */
  readonly secretFiles: ReadonlyArray<SecretFiles>;
  /** Its conversations, which are hidden from every other agent. */
  readonly transcripts?: ReadonlyArray<SecretFiles>;
  /** Variables that it sets for a command in its own sandbox. */
  readonly sandboxMarkers?: ReadonlyArray<string>;
  /** The command that registers our MCP server with it. */
  readonly addMcpServer?: string;
  /** Where a repository keeps instructions for it, beside `AGENTS.md`. */
  readonly instructionFiles?: ReadonlyArray<string>;
  readonly ruleFolders?: ReadonlyArray<string>;
}

/** The build bundles these, so every vendor's login is hidden even where its adapter is not installed. */
export const VENDORS: ReadonlyArray<VendorFacts> = [claude, codex, gemini, openCodeFacts, copilotFacts];
