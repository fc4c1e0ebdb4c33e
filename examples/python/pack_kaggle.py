"""Packs an agent and fourfold as a submission to Kaggle's ConnectX.

Kaggle runs the `main.py` of the archive, which can import what lies beside it. It has NumPy.
"""

import argparse
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

# Naming Kaggle's platform makes pip refuse a wheel that might not load there.
PLATFORM = "manylinux2014_x86_64"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", type=Path, help="a Python file whose last function is the agent")
    parser.add_argument("wheel", type=Path, help=f"fourfold's wheel for {PLATFORM}")
    parser.add_argument("--output", default="submission.tar.gz", help="default: %(default)s")
    arguments = parser.parse_args()
    for path in [arguments.agent, arguments.wheel]:
        if not path.is_file():
            parser.error(f"{path} is not a file")

    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"]
        install += ["--no-compile", "--platform", PLATFORM, "--target", folder]
        package = Path(folder, "fourfold")
        if subprocess.call([*install, arguments.wheel]) != 0 or not package.is_dir():
            parser.error(f"{arguments.wheel} is not a wheel of fourfold for {PLATFORM}")
        with tarfile.open(arguments.output, "w:gz", dereference=True) as archive:
            archive.add(arguments.agent, "main.py")
            archive.add(package, package.name)
    print(f"wrote {arguments.output}")


if __name__ == "__main__":
    main()
