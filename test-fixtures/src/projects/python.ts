import { join } from "node:path";
import { addToPath, type SampleProject } from "./project.ts";

const PYPROJECT = `[build-system]
requires = ["setuptools"]
build-backend = "setuptools.build_meta"

[project]
name = "shop"
version = "1.0.0"
`;

const TESTS = `import socket
import subprocess
import sys

from shop import add


def test_adds():
    assert add(2, 3) == 5, f"the sum is {add(2, 3)}"


def test_writes_a_temporary_file(tmp_path):
    assert (tmp_path / "note").write_text("hello") == 5


def test_listens_on_loopback():
    with socket.create_server(("127.0.0.1", 0)) as server, socket.create_connection(server.getsockname()) as client:
        assert client.send(b"hello") == 5


def test_starts_a_child():
    assert subprocess.check_output([sys.executable, "-c", "import shop; print(shop.__name__)"]) == b"shop\\n"
`;

export const pytest: SampleProject = {
  name: "pytest with an editable install",
  needs: "/usr/lib/python3/dist-packages/pytest",
  create: (world) => {
    world.env.VIRTUAL_ENV = join(world.repo, ".venv");
    addToPath(world, join(world.repo, ".venv/bin"));
    return {
      "pyproject.toml": PYPROJECT,
      "src/shop/__init__.py": "def add(a, b):\n    return a + b\n",
      "tests/test_shop.py": TESTS,
    };
  },
  ignored: [".venv/", "*.egg-info/", "__pycache__/", ".pytest_cache/"],
  install: `/usr/bin/python3 -m venv --system-site-packages --without-pip .venv &&
    python -m pip install --quiet --no-index --no-build-isolation --editable .`,
  test: "python -m pytest -q",
  source: "src/shop/__init__.py",
};
