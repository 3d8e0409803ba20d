import { shellWord } from "@pi-cli-subagent/system";
import type * as Schema from "effect/Schema";
import type { Action, ModelRequest } from "./script.ts";
import { type OfferedTool, object, type WireToolCall } from "./wire.ts";

type Tools = ReadonlyArray<OfferedTool>;

/** What CLIs call these tools. The names of the arguments come from each tool's own schema. */
const NAMES = {
  shell: /^(bash|shell|terminal|(run_|exec_|execute_)?(shell_|terminal_)?(command|cmd)|(run|execute)_(shell|bash))$/i,
  read: /^(read|read_?file|view|view_?file)$/i,
  write: /^(write|write_?file|write_to_file|create|create_?file)$/i,
  patch: /^apply_patch$/,
  // Some of Codex's models get one JavaScript tool, with the real ones behind it.
  code: /^exec$/,
};
const PATH_ARGUMENT = ["file_path", "filePath", "absolute_path", "path"] as const;
/** The longest that Codex waits for a command before it answers with the output so far. */
const LONGEST_WAIT = { yield_time_ms: 30_000 };

const find = (tools: Tools, kind: keyof typeof NAMES): OfferedTool | undefined =>
  tools.find(({ name }) => NAMES[kind].test(name));

export const offersOf = (tools: Tools): ModelRequest["offers"] => [
  ...(find(tools, "shell") || find(tools, "code") ? (["shell"] as const) : []),
  ...(find(tools, "read") ? (["read"] as const) : []),
  ...(find(tools, "write") || find(tools, "patch") || find(tools, "code") ? (["write"] as const) : []),
];

/** Throws when nothing on offer can do it. */
export const callFor = (action: Action, tools: Tools): WireToolCall => {
  if ("tool" in action) {
    const namespace = action.namespace ?? tools.find(({ name }) => name === action.tool)?.namespace;
    return { name: action.tool, namespace, input: action.input };
  }
  if ("shell" in action) return shell(action.shell, tools, action.input);
  if ("read" in action) {
    const tool = find(tools, "read");
    return tool ? fill(tool, [[PATH_ARGUMENT, action.read]]) : shell(`cat -- ${shellWord(action.read)}`, tools);
  }
  const { path, content } = action.write;
  const [writer, patcher, code] = [find(tools, "write"), find(tools, "patch"), find(tools, "code")];
  if (writer) {
    return fill(writer, [
      [PATH_ARGUMENT, path],
      [["file_text", "contents", "content"], content],
    ]);
  }
  const added = content.replace(/\n$/, "").replace(/^/gm, "+");
  const patch = `*** Begin Patch\n*** Add File: ${path}\n${added}\n*** End Patch`;
  if (patcher)
    return patcher.parameters.properties ? fill(patcher, [[["patchText", "input"], patch]]) : raw(patcher, patch);
  if (code) return viaCode(code, "apply_patch", patch);
  return shell(`printf %s ${shellWord(content)} > ${shellWord(path)}`, tools);
};

const shell = (command: string, tools: Tools, extra: Schema.JsonObject = {}): WireToolCall => {
  const [tool, code] = [find(tools, "shell"), find(tools, "code")];
  if (tool) {
    const properties = object(tool.parameters.properties);
    const line = object(properties.command).type === "array" ? ["bash", "-c", command] : command;
    return fill(tool, [[["cmd", "command"], line]], { ...(properties.yield_time_ms ? LONGEST_WAIT : {}), ...extra });
  }
  if (code) return viaCode(code, "exec_command", { cmd: command, ...LONGEST_WAIT, ...extra });
  throw new Error(`there is no shell among the tools: ${tools.map(({ name }) => name).join(", ")}`);
};

const raw = ({ name, namespace }: OfferedTool, input: Schema.Json): WireToolCall => ({ name, namespace, input });

const viaCode = (tool: OfferedTool, name: string, input: Schema.Json): WireToolCall =>
  raw(tool, `text(await tools.${name}(${JSON.stringify(input)}));`);

/** Each value goes under the name that the tool knows, or else the last. Other required arguments get a filler. */
const fill = (
  tool: OfferedTool,
  values: ReadonlyArray<readonly [names: ReadonlyArray<string>, value: Schema.Json]>,
  extra: Schema.JsonObject = {},
): WireToolCall => {
  const properties = object(tool.parameters.properties);
  const required = Array.isArray(tool.parameters.required) ? tool.parameters.required.map(String) : [];
  const fillers = required.flatMap((name) => {
    const { type } = object(properties[name]);
    return type === "string" ? [[name, "Scripted"]] : type === "boolean" ? [[name, false]] : [];
  });
  const given = values.map(([names, value]) => [names.find((name) => name in properties) ?? names.at(-1), value]);
  return raw(tool, { ...Object.fromEntries([...fillers, ...given]), ...extra });
};
