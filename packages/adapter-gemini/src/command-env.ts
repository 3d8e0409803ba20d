import type { PlanHost } from "@pi-cli-subagent/plugin-host";

/** Gemini's filter lets every variable through whose name starts with `GEMINI_CLI_`. */
const COPY = "GEMINI_CLI_KEEP_";

/** Only Gemini's own shells have `GEMINI_CLI`. A launcher that is written in bash reads this file too. */
const RESTORE = `if [ -n "\${GEMINI_CLI-}" ]; then
  unset BASH_ENV
  PATH=\${${COPY}PATH-$PATH}
  for _copy in \${!${COPY}*}; do
    _name=\${_copy#${COPY}}
    [ -n "\${!_name+set}" ] || export "$_name=\${!_copy}"
    unset "$_copy"
  done
  unset _copy _name
fi
`;

/**
 * The filter that keeps the key from Gemini's commands also drops allowed variables, such as any with CERT or TOKEN in
 * its name. These variables make each command's bash put them back from copies.
 */
export const restoreCommandEnv = async (host: PlanHost): Promise<Record<string, string>> => {
  const copies = Object.entries(host.commandEnv).filter(([name]) => /^[a-z_]\w*$/i.test(name));
  return {
    ...Object.fromEntries(copies.map(([name, value]) => [COPY + name, value])),
    // Bash expands this value as if it stood in double quotes.
    BASH_ENV: (await host.writeFile("restore-env.sh", RESTORE)).replace(/[\\$`"]/g, "\\$&"),
  };
};
