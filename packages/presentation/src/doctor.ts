import type { Guards, Inspection } from "@pi-cli-subagent/core";
import { printable } from "@pi-cli-subagent/system";
import { viewStatus } from "./outcome.ts";
import type { Color } from "./paint.ts";

/** The parts of the runtime's `DoctorReport` that are shown. */
interface Report {
  readonly platform: string;
  readonly node: string;
  readonly settings: { readonly file: string; readonly exists: boolean };
  readonly runs: string;
  readonly agents: ReadonlyArray<Inspection & { readonly ready: boolean }>;
  readonly plugins: ReadonlyArray<{
    readonly source: string;
    readonly name: string | null;
    readonly agents: ReadonlyArray<string>;
    readonly problem: string | null;
  }>;
  readonly hosts: ReadonlyArray<{
    readonly host: string;
    readonly server: boolean;
    readonly stopHook: boolean;
    readonly problems: ReadonlyArray<string>;
  }>;
}

/** A painted label, and a text whose later lines belong under its first. A heading or a blank line has no label. */
export type DoctorRow = readonly [label: string, text: string];

const GUARDS: ReadonlyArray<readonly [keyof Guards, string]> = [
  ["writes", "writes"],
  ["secretFiles", "secret files"],
  ["network", "network"],
];

/** In columns. */
export const DOCTOR_LABEL_WIDTH = 15;

export const doctorRows = (report: Report, paint: (style: Color | "bold", text: string) => string): DoctorRow[] => {
  const row = (label: string, text: string | null | undefined, color: Color = "dim"): DoctorRow[] =>
    text ? [[`  ${paint(color, label.padEnd(DOCTOR_LABEL_WIDTH - 2))}`, printable(text)]] : [];
  const heading = (isGood: boolean, text: string): DoctorRow => {
    const { color, mark } = viewStatus({ status: isGood ? "succeeded" : "failed" });
    return ["", `${paint(color, mark)} ${text}`];
  };

  const agents = report.agents.flatMap(({ version, login, guards, problem, ...agent }): DoctorRow[] => [
    heading(agent.ready, `${paint("bold", printable(agent.agent))}${version ? ` ${printable(version)}` : ""}`),
    ...row("executable", agent.executable),
    ...row("needs", agent.oldestVersion && `version ${agent.oldestVersion} or later`),
    ...(login?.status === "missing"
      ? [...row("login", `missing: ${login.description}`, "red"), ...row("fix", login.hint, "yellow")]
      : row("login", login?.description)),
    ...row("containment", agent.containment),
    ...GUARDS.flatMap(([key, label]) => row(label, guards && (guards[key].join(", ") || "not guarded"))),
    ...agent.warnings.flatMap(({ message }) => row("warning", message, "yellow")),
    ...row("problem", problem?.message, "red"),
    ...row("fix", problem?.hint, "yellow"),
    ["", ""],
  ]);
  const plugins = report.plugins.flatMap(({ source, name, agents: names, problem }): DoctorRow[] => [
    heading(!problem, `plugin ${paint("bold", printable(name ?? source))}`),
    ...(problem ? row("problem", problem, "red") : row("agents", names.join(", ") || "none")),
    ["", ""],
  ]);
  const hosts = report.hosts.flatMap(({ host, server, stopHook, problems }): DoctorRow[] => {
    const state = server ? "set up" : `not set up: run \`subagent setup ${host}\``;
    return [
      ...row(host, stopHook ? (server ? "set up, with the stop hook" : "the stop hook alone") : state),
      ...problems.flatMap((problem) => row("  problem", problem, "yellow")),
    ];
  });
  const { settings } = report;
  return [
    ...agents,
    ...plugins,
    ...(hosts.length > 0 ? ([["", "Hosts"], ...hosts, ["", ""]] as const) : []),
    ["", `Node ${report.node} on ${report.platform}`],
    ...row("settings", settings.exists ? settings.file : `none; they would be in ${settings.file}`),
    ...row("runs", report.runs),
  ];
};
