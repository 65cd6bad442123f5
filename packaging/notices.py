#!/usr/bin/env python3
"""Print the licence notices of the crates, and of any npm packages, that a build holds.

The texts are those of the packages' own files, so the packages must have been fetched.
"""

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
NOTICE_FILE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice", re.IGNORECASE)
HEAD = """\
chesspuz holds the packages below, and Rust's standard library (MIT OR Apache-2.0, copyright The Rust
Project Developers). Each text follows the packages that it belongs to.
"""


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    folder: Path
    authors: tuple[str, ...] = ()

    def texts(self) -> list[str]:
        files = [path for path in self.folder.iterdir() if path.is_file() and NOTICE_FILE.match(path.name)]
        if not files and self.licence == "MIT" and self.authors:
            # Some packages are published without the text that they name.
            terms = (REPOSITORY / "LICENSE-MIT").read_text("utf-8")
            return [
                f"Copyright (c) {', '.join(self.authors)}\n\n{terms[terms.index('Permission') :].strip()}"
            ]
        if not files:
            raise SystemExit(f"{self.name} {self.version} has no licence file in {self.folder}")
        return [path.read_text("utf-8", "replace").strip() for path in sorted(files)]


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=REPOSITORY, encoding="utf-8")


def crates(root: str, target: str) -> Iterator[Package]:
    # Unlike `cargo metadata`, the tree knows which features this one package turns on.
    edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"]
    tree = cargo("tree", "--package", root, "--target", target, *edges)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))
    for crate in metadata["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            folder = Path(crate["manifest_path"]).parent
            yield Package(crate["name"], crate["version"], crate["license"], folder, tuple(crate["authors"]))


def npm_packages(folder: Path) -> Iterator[Package]:
    lock = json.loads((folder / "package-lock.json").read_text("utf-8"))
    for path, package in lock["packages"].items():
        if path and not package.get("dev"):
            name = path.rpartition("node_modules/")[2]
            yield Package(name, package["version"], package["license"], folder / path)


def notices(packages: list[Package]) -> str:
    holders: dict[str, list[str]] = {}
    for package in packages:
        for text in package.texts():
            holders.setdefault(text, []).append(f"{package.name} {package.version} ({package.licence})")
    sections = ["\n".join(["=" * 80, *names, "", text, ""]) for text, names in holders.items()]
    return "\n".join([HEAD, *sections])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("package", help="such as chesspuz")
    parser.add_argument("target", help="such as x86_64-unknown-linux-gnu")
    parser.add_argument("--npm", type=Path, help="a folder with package-lock.json and node_modules")
    arguments = parser.parse_args()
    packages = list(crates(arguments.package, arguments.target))
    if arguments.npm:
        packages += npm_packages(arguments.npm)
    sys.stdout.buffer.write(notices(packages).encode())


if __name__ == "__main__":
    main()
