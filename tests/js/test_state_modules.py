"""Runs the unit tests of the page's state modules, which need Node.js and no browser."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_module(file):
    node = shutil.which("node")
    if not node and not os.environ.get("ANAPHORA_REQUIRE_BROWSER"):
        pytest.skip("This needs Node.js 26 or later on PATH.")
    done = subprocess.run([node or "node", file], capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
