import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { SampleProject } from "./project.ts";

const REPOSITORY = "/usr/share/maven-repo";
const PLUGINS = join(REPOSITORY, "org/apache/maven/plugins");

const plugin = (name: string): string => {
  const versions = readdirSync(join(PLUGINS, name)).sort(new Intl.Collator("en", { numeric: true }).compare);
  return `<plugin><artifactId>${name}</artifactId><version>${versions.at(-1)}</version></plugin>`;
};

const pom = (): string => `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>test.example</groupId><artifactId>shop</artifactId><version>1</version>
  <properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
  <dependencies>
    <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version><scope>test</scope></dependency>
  </dependencies>
  <build><plugins>${["resources", "compiler", "surefire"].map((name) => plugin(`maven-${name}-plugin`)).join("")}</plugins></build>
</project>
`;

const TESTS = `public class SumTest {
  @org.junit.Test public void adds() {
    org.junit.Assert.assertTrue("the sum is " + Sum.add(2, 3), Sum.add(2, 3) == 5);
  }

  // Java ignores TMPDIR.
  @org.junit.Test public void writesATemporaryFile() throws Exception {
    java.nio.file.Files.delete(java.nio.file.Files.createTempFile("shop", null));
  }
}
`;

/** As at a company: the dependencies came through a mirror, whose name Maven remembers, and its password lies beside it. */
const settings = (password: string): string => `<settings>
  <servers><server><id>company</id><username>ada</username><password>${password}</password></server></servers>
  <mirrors><mirror><id>company</id><mirrorOf>*</mirrorOf><url>file://${REPOSITORY}</url></mirror></mirrors>
</settings>
`;

export const maven: SampleProject = {
  name: "Maven",
  needs: join(PLUGINS, "maven-surefire-plugin"),
  create: (world) => ({
    "~/.m2/settings.xml": settings("sentinel-maven"),
    // Java ignores HOME too, and would use the real one.
    ".mvn/jvm.config": `-Duser.home=${world.home} -XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n`,
    "pom.xml": pom(),
    "src/main/java/Sum.java": "public class Sum { static int add(int a, int b) { return a + b; } }\n",
    "src/test/java/SumTest.java": TESTS,
  }),
  ignored: ["target/"],
  install: "mvn --batch-mode --quiet test",
  clean: "rm -r target",
  test: "mvn --batch-mode --quiet --offline test",
  source: "src/main/java/Sum.java",
};
