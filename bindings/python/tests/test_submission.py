"""Packs a Kaggle submission from the wheel that `.ci/python` builds, and plays it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path

import pytest

REFEREE = """
import importlib.util, json, random, sys
from kaggle_environments import make

assert importlib.util.find_spec("fourfold") is None
random.seed(1)
last_step = make("connectx", debug=True).run([sys.argv[1], "random"])[-1]
print(json.dumps([[it.status, it.reward] for it in last_step]))
"""


@pytest.fixture
def wheel(root):
    [path] = (root / "target/wheels").glob("fourfold-*manylinux*.whl")
    return path


@pytest.fixture
def pack(root, tmp_path):
    def run(wheel, agent=root / "examples/python/kaggle_agent.py"):
        command = [sys.executable, root / "examples/python/pack_kaggle.py", agent, wheel]
        return subprocess.run(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)

    return run


def test_a_submission_wins_where_fourfold_is_not_installed(pack, wheel, tmp_path):
    pack(wheel).check_returncode()
    with tarfile.open(tmp_path / "submission.tar.gz") as archive:
        archive.extractall(tmp_path / "agent", filter="data")

    # With -S, Python sees only these packages.
    packages = tmp_path / "packages"
    packages.mkdir()
    for path in Path(sysconfig.get_path("platlib")).iterdir():
        if not path.name.startswith("fourfold"):
            (packages / path.name).symlink_to(path)
    output = subprocess.check_output(
        [sys.executable, "-S", "-c", REFEREE, tmp_path / "agent/main.py"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(packages)},
    )
    assert json.loads(output.splitlines()[-1]) == [["DONE", 1], ["DONE", -1]]


@pytest.mark.parametrize("platform", ["linux_x86_64", "macosx_11_0_arm64"])
def test_a_wheel_for_another_platform_is_refused(pack, wheel, tmp_path, platform):
    other = tmp_path / f"{wheel.name.rpartition('-')[0]}-{platform}.whl"
    shutil.copy(wheel, other)
    result = pack(other)
    assert result.returncode == 2
    assert "is not a wheel of fourfold for manylinux2014_x86_64" in result.stderr
    assert not (tmp_path / "submission.tar.gz").exists()


def test_a_missing_agent_is_named(pack, wheel):
    result = pack(wheel, agent="absent.py")
    assert result.returncode == 2
    assert "absent.py is not a file" in result.stderr
