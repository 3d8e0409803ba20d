import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import type { LoginHost, PluginAdapter, PluginLogin } from "@pi-cli-subagent/plugin-host";
import { object, parseFile, text } from "./json.ts";
import { geminiApi, googleAccount, vertex } from "./provider.ts";

type Choice = Parameters<NonNullable<PluginAdapter["login"]>>[1];

/** The chosen method travels from `login` to `plan` in Gemini's own variable for it. */
export const METHOD = "GEMINI_DEFAULT_AUTH_TYPE";

const GOOGLE = "oauth-personal";
const KEY = "gemini-api-key";
const VERTEX = "vertex-ai";
const MACHINE = "compute-default-credentials";

const PROJECT = ["GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_PROJECT_ID", "GOOGLE_CLOUD_LOCATION"];

/** Only the chosen method's variables and files reach the CLI. */
const METHODS = {
  [GOOGLE]: {
    description: "Google account (stored)",
    hint: "Run `gemini` and sign in with Google.",
    credentials: [],
    settings: [...PROJECT, "CODE_ASSIST_ENDPOINT", "GEMINI_FORCE_ENCRYPTED_FILE_STORAGE"],
    files: ["oauth_creds.json", "gemini-credentials.json"],
  },
  [KEY]: {
    description: "API key",
    hint: "Set GEMINI_API_KEY, or run `gemini` and sign in.",
    credentials: ["GEMINI_API_KEY"],
    settings: ["GOOGLE_GEMINI_BASE_URL", "GEMINI_API_KEY_AUTH_MECHANISM"],
    files: ["gemini-credentials.json"],
  },
  [VERTEX]: {
    description: "Vertex AI",
    hint: "Set GOOGLE_API_KEY, or set GOOGLE_CLOUD_PROJECT and GOOGLE_CLOUD_LOCATION and log in with gcloud.",
    credentials: ["GOOGLE_API_KEY"],
    settings: [...PROJECT, "GOOGLE_VERTEX_BASE_URL"],
    files: [],
  },
  [MACHINE]: {
    description: "this machine's service account",
    hint: "Run on Google Cloud, or choose another login.",
    credentials: [],
    settings: PROJECT,
    files: [],
  },
} as const;
type Method = keyof typeof METHODS;

/** The user's own `.gemini` folder. */
export const userFolder = (host: LoginHost): string =>
  resolve(host.home, host.variable("GEMINI_CLI_HOME") ?? ".", ".gemini");

export const findLogin = async (host: LoginHost, choice: Choice): Promise<PluginLogin> => {
  const folder = userFolder(host);
  const settings = parseFile(await host.readFile(join(folder, "settings.json")));
  // Gemini's manual tells users to keep their key in one of these.
  const dotenv = (await host.readFile(join(folder, ".env"))) ?? (await host.readFile(join(folder, "../.env")));
  const stored = parseEnv(dotenv ?? "");
  const variable = (name: string): string | undefined => host.variable(name) ?? (stored[name] || undefined);
  const pick = (names: ReadonlyArray<string>): Record<string, string> =>
    Object.fromEntries(names.flatMap((name) => (variable(name) ? [[name, variable(name) ?? ""]] : [])));

  const selected = text(object(object(settings.security).auth).selectedType);
  const hasAccount = (await host.readFile(join(folder, "oauth_creds.json"))) !== undefined;
  const name = choose(choice, selected, hasAccount, variable);
  const method = METHODS[name];
  const hasKey = method.credentials.some(variable);
  const cloudFile =
    variable("GOOGLE_APPLICATION_CREDENTIALS") ??
    join(variable("CLOUDSDK_CONFIG") ?? cloudFolder(host), "application_default_credentials.json");
  const wanted = name === VERTEX ? [resolve(host.home, cloudFile)] : method.files.map((file) => join(folder, file));
  const read = await Promise.all(
    (hasKey ? [] : wanted).map(async (path) => ({ path, content: await host.readFile(path) })),
  );
  const files = read.filter(({ content }) => content !== undefined).map(({ path }) => path);
  const model = variable("GEMINI_MODEL") ?? text(object(settings.model).name);
  // A keychain or a metadata server may hold a login that we cannot see.
  const mayBeElsewhere = name === VERTEX || name === MACHINE || name === selected;
  return {
    description: method.description,
    status: hasKey || files.length > 0 ? "found" : mayBeElsewhere ? "unknown" : "missing",
    hint: method.hint,
    credentials: pick([...method.credentials, "GEMINI_CLI_CUSTOM_HEADERS"]),
    settings: {
      ...pick([...method.settings, "GOOGLE_GENAI_API_VERSION"]),
      ...(name === VERTEX && files[0] ? { GOOGLE_APPLICATION_CREDENTIALS: files[0] } : {}),
      ...(model ? { GEMINI_MODEL: model } : {}),
      [METHOD]: name,
    },
    ...{
      [GOOGLE]: googleAccount(variable),
      [KEY]: geminiApi(variable),
      [VERTEX]: vertex(variable, parseFile(read[0]?.content).type),
      // It asks the machine's metadata server, which the proxy never opens.
      [MACHINE]: {},
    }[name],
    files,
    secrets: read.flatMap(({ content }) =>
      Object.entries(parseFile(content)).flatMap(
        ([key, value]) => (/token$|secret|private_key/.test(key) && text(value)) || [],
      ),
    ),
  };
};

const choose = (
  choice: Choice,
  selected: string | undefined,
  hasAccount: boolean,
  variable: (name: string) => string | undefined,
): Method => {
  const isVertex = selected === VERTEX || variable("GOOGLE_GENAI_USE_VERTEXAI") === "true";
  if (choice === "subscription") return GOOGLE;
  if (choice === "api-key") return isVertex ? VERTEX : KEY;
  if (selected === GOOGLE || selected === KEY || selected === MACHINE) return selected;
  if (isVertex) return VERTEX;
  if (hasAccount || variable("GOOGLE_GENAI_USE_GCA") === "true") return GOOGLE;
  const isOnCloud = variable("CLOUD_SHELL") === "true" || variable("GEMINI_CLI_USE_COMPUTE_ADC") === "true";
  return isOnCloud && !variable("GEMINI_API_KEY") ? MACHINE : KEY;
};

const cloudFolder = ({ platform, home, variable }: LoginHost): string =>
  join((platform === "win32" && variable("APPDATA")) || join(home, ".config"), "gcloud");
