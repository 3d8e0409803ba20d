import { join } from "node:path";
import type { SampleProject } from "./project.ts";

const TESTS = `package shop

import (
	"os"
	"path/filepath"
	"testing"

	"example.test/numbers"
)

func TestAdds(t *testing.T) {
	if sum := Add(2, 3); sum != numbers.Five {
		t.Fatalf("the sum is %d", sum)
	}
}

func TestWritesATemporaryFile(t *testing.T) {
	if err := os.WriteFile(filepath.Join(t.TempDir(), "note"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
}
`;

const MODULE = "example.test/numbers";
const ZIP = 'import sys, zipfile; zipfile.ZipFile(sys.argv[1], "w").write(sys.argv[2])';

export const go: SampleProject = {
  name: "Go with a cold build cache",
  needs: "/usr/bin/go",
  create: (world) => {
    world.env.GOPATH = join(world.home, "tools/go");
    return {
      [`~/vendor/${MODULE}@v1.0.0/numbers.go`]: "package numbers\n\nconst Five = 5\n",
      [`~/proxy/${MODULE}/@v/v1.0.0.mod`]: `module ${MODULE}\n`,
      [`~/proxy/${MODULE}/@v/v1.0.0.info`]: '{ "Version": "v1.0.0" }',
      "go.mod": `module example.test/shop\n\ngo 1.19\n\nrequire ${MODULE} v1.0.0\n`,
      "sum.go": "package shop\n\nfunc Add(a, b int) int { return a + b }\n",
      "sum_test.go": TESTS,
    };
  },
  ignored: [],
  install: `(cd ~/vendor && python3 -c '${ZIP}' ~/proxy/${MODULE}/@v/v1.0.0.zip ${MODULE}@v1.0.0/numbers.go) &&
    export GOPROXY=file://$HOME/proxy GOSUMDB=off GOFLAGS=-modcacherw && go mod tidy && go mod download`,
  clean: "rm -r ~/.cache/go-build",
  test: "go vet ./... && go test ./...",
  source: "sum.go",
};
