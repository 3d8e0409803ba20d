import type { Guards } from "@pi-cli-subagent/core";
import { printable } from "@pi-cli-subagent/system";
import type { DoctorReport } from "./doctor.ts";

type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow", text: string) => string;

const GUARDS: ReadonlyArray<readonly [keyof Guards, string]> = [
  ["writes", "writes"],
  ["secretFiles", "secret files"],
  ["network", "network"],
];

/** The report as the CLI and Pi both show it. */
export const doctorText = (report: DoctorReport, paint: Paint = (_style, text) => text): string => {
  const row = (label: string, text: string, style: Parameters<Paint>[0] = "dim"): string =>
    `  ${paint(style, label.padEnd(13))}${printable(text).replaceAll("\n", `\n${" ".repeat(15)}`)}`;
  const fix = (hint: string | null | undefined): string[] => (hint ? [row("fix", hint, "yellow")] : []);

  const agents = report.agents.map(
    ({ agent, ready, version, oldestVersion, executable, login, containment, guards, warnings, problem }) => [
      `${ready ? paint("green", "✓") : paint("red", "✗")} ${paint("bold", printable(agent))}${version ? ` ${printable(version)}` : ""}`,
      ...(executable ? [row("executable", executable)] : []),
      ...(oldestVersion ? [row("needs", `version ${oldestVersion} or later`)] : []),
      ...(login
        ? [
            login.status === "missing"
              ? row("login", `missing: ${login.description}`, "red")
              : row("login", login.description),
          ]
        : []),
      ...fix(login?.status === "missing" ? login.hint : null),
      ...(containment ? [row("containment", containment)] : []),
      ...GUARDS.flatMap(([key, label]) => (guards ? [row(label, guards[key].join(", ") || "not guarded")] : [])),
      ...warnings.map(({ message }) => row("warning", message, "yellow")),
      ...(problem ? [row("problem", problem.message, "red"), ...fix(problem.hint)] : []),
    ],
  );
  const plugins = report.plugins.map(({ source, name, agents: names, problem }) => [
    `${problem ? paint("red", "✗") : paint("green", "✓")} plugin ${paint("bold", printable(name ?? source))}`,
    problem ? row("problem", problem, "red") : row("agents", names.join(", ") || "none"),
  ]);
  const { settings } = report;
  const machine = [
    `Node ${report.node} on ${report.platform}`,
    row("settings", settings.exists ? settings.file : `none; they would be in ${settings.file}`),
    row("runs", report.runs),
  ];
  return `${[...agents, ...plugins, machine].map((lines) => lines.join("\n")).join("\n\n")}\n`;
};
