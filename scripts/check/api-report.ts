import { posix } from "node:path";

/** Where a name of a declaration file comes from. */
interface Source {
  readonly from: string;
  readonly name: string;
}

/** One of a library's bundled declaration files, by the names that it uses itself. */
interface Module {
  readonly imports: Map<string, Source>;
  /** A name may be both a value and a type. */
  readonly declarations: Map<string, string[]>;
  readonly exports: Map<string, { readonly local: string; readonly isType: boolean }>;
}

const STATEMENT_START = /^(?=(?:import|export|declare|interface|type) )/m;
const DECLARATION =
  /^(export )?(?:declare )?(?:abstract )?(?:const|function|class|interface|type|enum|namespace) ([\w$]+)/;
const LIST = /^(import|export)( type)? \{(.*)\}(?: from "(.+)")?;$/s;
/** A string, or in the first group a name that is neither a property's nor a parameter's. */
const REFERENCE = /"(?:[^"\\]|\\.)*"|(?<![\w$]|[^.]\.)([A-Za-z_$][\w$]*)(?![\w$]|\??:)/g;

const parse = (text: string): Module => {
  const module: Module = { imports: new Map(), declarations: new Map(), exports: new Map() };
  const code = text.replace(/^ *\/\*\*.*?\*\/\n/gms, "").replace(/^\/\/.*\n?/gm, "");
  for (const statement of code.split(STATEMENT_START).map((each) => each.trim())) {
    const [, exported, declared] = DECLARATION.exec(statement) ?? [];
    const [, verb, allTypes, list, from] = LIST.exec(statement) ?? [];
    if (declared) {
      const earlier = module.declarations.get(declared) ?? [];
      module.declarations.set(declared, [...earlier, statement.replace(/^(export )?(declare )?/, "")]);
      if (exported) module.exports.set(declared, { local: declared, isType: false });
    } else if (list !== undefined) {
      for (const [, type, name = "", alias = name] of list.matchAll(/(type )?([\w$]+)(?: as ([\w$]+))?/g)) {
        if (from) module.imports.set(alias, { from, name });
        if (verb === "export") module.exports.set(alias, { local: from ? alias : name, isType: !!(type || allTypes) });
      }
    } else if (statement !== "" && !statement.startsWith("import ")) {
      throw new Error(`The API report cannot read this statement: ${statement}`);
    }
  }
  return module;
};

/** The bundler tells names apart with suffixes such as `$1`, which change with the order of the files. */
const withoutSuffixes = (text: string): string => text.replace(/(?<=\w)\$\d+/g, "");

/**
 * What a library's public entry exports, in alphabetical order, and then the unexported types that those are made of.
 * `files` holds its bundled declarations by file name. Comments, imports and the split into files leave no trace.
 */
export const apiReport = (library: string, files: Readonly<Record<string, string>>): string => {
  const modules = new Map(Object.entries(files).map(([file, text]) => [posix.basename(file, ".d.ts"), parse(text)]));
  const moduleAt = (path: string): Module => {
    const module = modules.get(posix.basename(path, ".js"));
    if (!module) throw new Error(`${library} has no declarations for ${path}.`);
    return module;
  };

  const resolve = (module: Module, name: string): Source | { module: Module; name: string } => {
    const source = module.imports.get(name);
    if (!source?.from.startsWith(".")) return source ?? { module, name };
    const chunk = moduleAt(source.from);
    return resolve(chunk, chunk.exports.get(source.name)?.local ?? source.name);
  };

  /** Each declaration to show, with its file. */
  const shown = new Map<string[], Module>();
  const entry = moduleAt("index.js");
  const exported = [...entry.exports.entries()]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([name, { local, isType }]) => {
      const found = resolve(entry, local);
      const list = `export ${isType ? "type " : ""}{ ${found.name === name ? name : `${found.name} as ${name}`} }`;
      if ("from" in found) return [`${list} from "${found.from}";`];
      const statements = found.module.declarations.get(found.name);
      if (!statements) throw new Error(`${library} exports ${name}, whose declaration was not found.`);
      shown.set(statements, found.module);
      const hidesValue = isType && statements.some((statement) => !/^(type|interface) /.test(statement));
      const isPlain = !hidesValue && withoutSuffixes(found.name) === name;
      return isPlain ? statements.map((statement) => `export ${statement}`) : [...statements, `${list};`];
    });

  const exportCount = shown.size;
  // The loop also visits what it adds.
  for (const [statements, module] of shown) {
    for (const [, name] of statements.join("\n").matchAll(REFERENCE)) {
      const found = name ? resolve(module, name) : undefined;
      const used = found && "module" in found && found.module.declarations.get(found.name);
      if (used) shown.set(used, found.module);
    }
  }
  const parts = [...shown.keys()]
    .slice(exportCount)
    .map((statements) => withoutSuffixes(statements.join("\n")))
    .map((text) => ({ text, key: text.replace(/^(abstract )?\w+ /, "") }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ text }) => text);

  const block = (lines: string[]): string => `\`\`\`ts\n${withoutSuffixes(lines.join("\n"))}\n\`\`\`\n`;
  const rest = parts.length === 0 ? "" : `\n## Not exported, but part of those types\n\n${block(parts)}`;
  return `# @pi-cli-subagent/${library}\n\nWritten by \`npm run check -- api --update\`.\n\n${block(exported)}${rest}`;
};

/** Shows the first line that differs. */
export const reportProblems = (path: string, kept: string, current: string): string[] => {
  if (kept === current) return [];
  const [was, is] = [kept.split("\n"), current.split("\n")];
  const first = is.findIndex((line, index) => line !== was[index]);
  const at = first === -1 ? is.length : first;
  return [
    `${path}:${at + 1} is out of date. If the change is meant, add a changeset and run \`npm run check -- api --update\`.`,
    `  - ${was[at] ?? ""}`,
    `  + ${is[at] ?? ""}`,
  ];
};
