import { join } from "node:path";
import type { SampleProject } from "./project.ts";

const REGISTRY = "/usr/share/cargo/registry";

const LIBRARY = `pub fn add(a: i32, b: i32) -> i32 {
    a + b
}

#[test]
fn adds() {
    assert!(itoa::Buffer::new().format(add(2, 3)) == "5", "the sum is {}", add(2, 3));
}
`;

export const cargo: SampleProject = {
  name: "Cargo",
  needs: REGISTRY,
  create: (world) => {
    world.env.CARGO_HOME = join(world.home, "tools/cargo");
    return {
      "~/tools/cargo/config.toml": `[source.crates-io]\nreplace-with = "system"\n[source.system]\ndirectory = "${REGISTRY}"\n`,
      "Cargo.toml": '[package]\nname = "shop"\nversion = "1.0.0"\nedition = "2021"\n\n[dependencies]\nitoa = "1"\n',
      "src/lib.rs": LIBRARY,
    };
  },
  ignored: ["target/"],
  install: "cargo fetch",
  test: "cargo test --lib",
  source: "src/lib.rs",
};
