/** Names are matched without case and at any depth, as the tools that read them may do. */
const names = (...patterns: string[]): RegExp => new RegExp(`(^|/)(${patterns.join("|")})(/|$)`, "i");
const dotted = (list: string): string => `\\.(${list.replaceAll(".", "\\.").replaceAll(" ", "|")})`;

const RULES: ReadonlyArray<readonly [reason: string, pattern: RegExp]> = [
  [
    "git hook",
    names(
      dotted("husky githooks git-hooks hooks lefthook overcommit.yml"),
      "\\.?(lefthook|pre-commit-config|simple-git-hooks|lint-staged|lintstagedrc|huskyrc)[^/]*",
      "git-?hooks",
      // A link in `.git/hooks` often leads to a script with the hook's own name.
      "(pre-(commit|push|rebase)|post-(commit|checkout|merge|rewrite)|(prepare-)?commit-msg)(\\.\\w+)?",
    ),
  ],
  ["git settings", names(dotted("gitattributes gitmodules gitconfig lfsconfig"))],
  // git takes a folder with this file for a bare repository, and obeys the `config` beside it.
  ["git settings", /(^|\/)HEAD$/],
  [
    "CI",
    names(
      "\\.(github|gitea|forgejo)(/(workflows|actions)|$)",
      dotted("circleci buildkite woodpecker ci gitlab"),
      "\\.?(gitlab-ci|travis|drone|woodpecker|azure-pipelines|bitbucket-pipelines|appveyor|cloudbuild|action)\\.ya?ml",
      "Jenkinsfile",
    ),
  ],
  [
    "agent settings",
    names(
      dotted("claude claude-plugin codex gemini pi opencode agents cursor cursorrules windsurf mcp.json"),
      "(AGENTS|CLAUDE|GEMINI|copilot-instructions)(\\.(local|override))?\\.md",
      "opencode\\.jsonc?",
    ),
  ],
  [
    "editor settings",
    names(
      dotted("vscode idea zed devcontainer devcontainer.json exrc nvim.lua dir-locals.el"),
      "[^/]*\\.code-workspace",
    ),
  ],
  [
    "shell settings",
    names(dotted("envrc bashrc bash_profile profile zshrc zshenv zprofile ripgreprc"), "\\.?mise(\\.local)?\\.toml"),
  ],
  [
    "install script or settings",
    names(
      dotted("npmrc yarnrc yarnrc.yml yarn pnpmfile.cjs pnpmfile.mjs cargo"),
      "package\\.json|pnpm-workspace\\.yaml|binding\\.gyp|setup\\.py|sitecustomize\\.py|build\\.rs",
    ),
  ],
];

/** Why a tool would run or obey this file without being asked, or `null`. `hooks` is the user's own hooks folder. */
export const runsLater = (path: string, hooks: string | null): string | null =>
  hooks !== null && `${path}/`.startsWith(`${hooks}/`)
    ? "git hook"
    : (RULES.find(([, pattern]) => pattern.test(path))?.[0] ?? null);
