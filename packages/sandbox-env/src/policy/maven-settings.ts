import { textOf } from "@pi-cli-subagent/system";

/**
 * Maven's settings with only what an offline build needs: where the local repository is, and the names of the mirrors
 * and repositories. Maven will not use a file that it downloaded from one that it no longer knows.
 */
export const mavenSettingsWithoutSecrets = (path: string): string => {
  const text = (textOf(path) ?? "").replace(/<!--.*?-->/gs, "");
  const local = /<localRepository>[^<]*<\/localRepository>/.exec(text)?.[0] ?? "";
  const ids = [...text.matchAll(/<(mirror|repository|pluginRepository)>(.*?)<\/\1>/gs)].flatMap(
    ([, , body = ""]) => /<id>\s*([\w.-]+)\s*<\/id>/.exec(body)?.[1] ?? [],
  );
  // Maven knows "central" by itself, and --setup needs its real address.
  const names = [...new Set(ids)].filter((id) => id !== "central");
  if (names.length === 0) return local ? `<settings>${local}</settings>\n` : "<settings/>\n";
  const listOf = (tag: string): string =>
    names.map((id) => `<${tag}><id>${id}</id><url>file:///dev/null</url></${tag}>`).join("");
  return `<settings>${local}
  <profiles><profile><id>subagent</id>
    <repositories>${listOf("repository")}</repositories>
    <pluginRepositories>${listOf("pluginRepository")}</pluginRepositories>
  </profile></profiles>
  <activeProfiles><activeProfile>subagent</activeProfile></activeProfiles>
</settings>
`;
};
