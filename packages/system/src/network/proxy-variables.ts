import { canonicalHost } from "./address.ts";

export const PROXY_VARIABLES: ReadonlyArray<string> = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"].flatMap((name) => [
  name,
  name.toLowerCase(),
]);

/** The hosts of the proxies that these variables name, of any protocol, each with its port where that is given. */
export const proxiesIn = (
  env: Readonly<Record<string, string>>,
): ReadonlyArray<{ readonly host: string; readonly port: number | undefined }> =>
  PROXY_VARIABLES.flatMap((name) => {
    const [, typed = "", digits] =
      /^(?:.*(?:\/\/|@))?(\[[^\]]*\]|[^:/]+)(?::(\d+))?/s.exec(env[name]?.trim() ?? "") ?? [];
    const host = canonicalHost(typed);
    const hosts = host === "localhost" ? ["127.0.0.1", "::1"] : host ? [host] : [];
    return hosts.map((one) => ({ host: one, port: digits === undefined ? undefined : Number(digits) }));
  });
