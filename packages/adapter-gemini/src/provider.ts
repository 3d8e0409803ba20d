import type { PluginLogin } from "@pi-cli-subagent/plugin-host";

type Provider = Pick<PluginLogin, "hosts" | "apiKeys">;
type Variable = (name: string) => string | undefined;

/** With `GEMINI_API_KEY_AUTH_MECHANISM=bearer`, the key travels in both. */
const headers = ["x-goog-api-key", "authorization"];
const SIGN_IN = ["oauth2.googleapis.com:443", "www.googleapis.com:443"];

const versionOf = (variable: Variable, usual: string): string => variable("GOOGLE_GENAI_API_VERSION") ?? usual;

export const googleAccount = (variable: Variable): Provider => ({
  hosts: [variable("CODE_ASSIST_ENDPOINT") ?? "https://cloudcode-pa.googleapis.com", ...SIGN_IN],
});

export const geminiApi = (variable: Variable): Provider => {
  const baseUrlVariable = "GOOGLE_GEMINI_BASE_URL";
  const baseUrl = variable(baseUrlVariable) ?? "https://generativelanguage.googleapis.com";
  // A key that Gemini stored is for Gemini to read.
  if (!variable("GEMINI_API_KEY")) return { hosts: [baseUrl] };
  const paths = ["models", "tunedModels"].map((kind) => `/${versionOf(variable, "v1beta")}/${kind}/`);
  return { apiKeys: [{ variable: "GEMINI_API_KEY", baseUrl, baseUrlVariable, paths, headers }] };
};

/** `type` is that of gcloud's credentials. The other types ask a metadata server, or wherever their file says. */
export const vertex = (variable: Variable, type: unknown): Provider => {
  const baseUrlVariable = "GOOGLE_VERTEX_BASE_URL";
  const location = variable("GOOGLE_CLOUD_LOCATION") ?? "global";
  const named =
    variable(baseUrlVariable) ??
    (/^(us|eu)$/.test(location) ? `https://aiplatform.${location}.rep.googleapis.com` : "");
  const global = "https://aiplatform.googleapis.com";
  if (variable("GOOGLE_API_KEY")) {
    const paths = [`/${versionOf(variable, "v1beta1")}/publishers/`];
    return { apiKeys: [{ variable: "GOOGLE_API_KEY", baseUrl: named || global, baseUrlVariable, paths, headers }] };
  }
  if (type !== "authorized_user" && type !== "service_account") return {};
  return { hosts: [named || (location === "global" ? global : global.replace("//", `//${location}-`)), ...SIGN_IN] };
};
