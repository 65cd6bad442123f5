#!/usr/bin/env python3
"""Turn a release binary into an archive and a Python wheel, each with its checksum.

The binary is run for its version, manual page and completions, so it must suit this machine.
"""

import argparse
import base64
import gzip
import hashlib
import io
import platform
import re
import stat
import subprocess
import tarfile
import tomllib
import zipfile
from dataclasses import dataclass
from pathlib import Path

from notices import crates, notices

REPOSITORY = Path(__file__).resolve().parent.parent
LICENCES = ("LICENSE-APACHE", "LICENSE-MIT")
NOTICES = "THIRD-PARTY-NOTICES.txt"
COMPLETIONS = {
    "bash": "chesspuz.bash",
    "elvish": "chesspuz.elv",
    "fish": "chesspuz.fish",
    "powershell": "_chesspuz.ps1",
    "zsh": "_chesspuz",
}


@dataclass(frozen=True)
class Member:
    """A file within a package. It has no date or owner, so one binary always gives the same bytes."""

    name: str
    data: bytes
    mode: int = 0o644


@dataclass(frozen=True)
class System:
    target: str
    """Rust's name for it, which `action.sh` also works out."""
    wheel_tag: str

    @staticmethod
    def of(binary: bytes) -> "System":
        machine = platform.machine().lower()
        arch = {"amd64": "x86_64", "arm64": "aarch64"}.get(machine, machine)
        glibc = [int(minor) for minor in re.findall(rb"GLIBC_2\.(\d+)", binary)]
        match platform.system():
            case "Linux" if glibc:
                return System(f"{arch}-unknown-linux-gnu", f"manylinux_2_{max(glibc)}_{arch}")
            case "Darwin":
                return System(f"{arch}-apple-darwin", f"macosx_11_0_{machine}")
            case "Windows":
                return System(f"{arch}-pc-windows-msvc", f"win_{machine}")
            case other:
                raise SystemExit(f"no package is defined for this binary on {other}")


def ask(binary: Path, *arguments: str) -> bytes:
    return subprocess.run([binary, *arguments], stdout=subprocess.PIPE, check=True).stdout


def from_repository(path: str, name: str) -> Member:
    return Member(name, (REPOSITORY / path).read_bytes())


def zipped(members: list[Member]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member in members:
            entry = zipfile.ZipInfo(member.name)
            entry.external_attr = (stat.S_IFREG | member.mode) << 16
            archive.writestr(entry, member.data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(members: list[Member]) -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for member in members:
            entry = tarfile.TarInfo(member.name)
            entry.size, entry.mode = len(member.data), member.mode
            # GNU tar warns of a file that is dated 0.
            entry.mtime = 315_532_800
            archive.addfile(entry, io.BytesIO(member.data))
    return gzip.compress(packed.getvalue(), mtime=0)


def archive(binary: Path, system: System, third_party: bytes) -> Member:
    """Its name has no version, so that its address follows from a release's tag alone."""
    folder = f"chesspuz-{system.target}"
    members = [
        Member(f"{folder}/{binary.name}", binary.read_bytes(), 0o755),
        Member(f"{folder}/man/chesspuz.1", ask(binary, "man")),
        *(
            Member(f"{folder}/completions/{name}", ask(binary, "completions", shell))
            for shell, name in COMPLETIONS.items()
        ),
        *(from_repository(name, f"{folder}/{name}") for name in ("README.md", *LICENCES)),
        Member(f"{folder}/{NOTICES}", third_party),
    ]
    if "windows" in system.target:
        return Member(f"{folder}.zip", zipped(members))
    return Member(f"{folder}.tar.gz", tarred(members))


def wheel(binary: Path, system: System, third_party: bytes) -> Member:
    package = tomllib.loads((REPOSITORY / "Cargo.toml").read_text("utf-8"))["package"]
    if ask(binary, "--version").decode().split() != ["chesspuz", package["version"]]:
        raise SystemExit(f"{binary} is not chesspuz {package['version']}, as Cargo.toml has it")
    # Cargo's 1.0.0-rc.1 is Python's 1.0.0rc.1, and a wheel's name has `-` only between its parts.
    version = package["version"].replace("-", "")
    stem, tag = f"chesspuz-{version}", f"py3-none-{system.wheel_tag}"
    info = f"{stem}.dist-info"
    metadata = [
        "Metadata-Version: 2.4",
        "Name: chesspuz",
        f"Version: {version}",
        f"Summary: {package['description']}",
        f"License-Expression: {package['license']}",
        *(f"License-File: {name}" for name in (*LICENCES, NOTICES)),
        "Requires-Python: >=3.8",
        "Description-Content-Type: text/markdown",
        "",
        (REPOSITORY / "README.md").read_text("utf-8"),
    ]
    layout = f"Wheel-Version: 1.0\nGenerator: pack.py\nRoot-Is-Purelib: false\nTag: {tag}\n"
    members = [
        Member("chesspuz/__init__.py", b""),
        from_repository("packaging/wheel_main.py", "chesspuz/__main__.py"),
        Member(f"{stem}.data/scripts/{binary.name}", binary.read_bytes(), 0o755),
        Member(f"{stem}.data/data/share/man/man1/chesspuz.1", ask(binary, "man")),
        *(from_repository(name, f"{info}/licenses/{name}") for name in LICENCES),
        Member(f"{info}/licenses/{NOTICES}", third_party),
        Member(f"{info}/METADATA", "\n".join(metadata).encode()),
        Member(f"{info}/WHEEL", layout.encode()),
    ]
    record = "".join(map(record_line, members)) + f"{info}/RECORD,,\n"
    return Member(f"{stem}-{tag}.whl", zipped([*members, Member(f"{info}/RECORD", record.encode())]))


def record_line(member: Member) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(member.data).digest()).decode().rstrip("=")
    return f"{member.name},sha256={digest},{len(member.data)}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="such as target/release/chesspuz")
    parser.add_argument("out", type=Path, help="the folder to write to")
    arguments = parser.parse_args()
    binary: Path = arguments.binary.resolve()
    if not binary.is_file():
        parser.error(f"{binary} is not there; run `cargo build --release --locked`")
    system = System.of(binary.read_bytes())
    arguments.out.mkdir(parents=True, exist_ok=True)
    third_party = notices(list(crates("chesspuz", system.target))).encode()
    for package in [archive(binary, system, third_party), wheel(binary, system, third_party)]:
        checksum = f"{hashlib.sha256(package.data).hexdigest()}  {package.name}\n"
        (arguments.out / package.name).write_bytes(package.data)
        (arguments.out / f"{package.name}.sha256").write_bytes(checksum.encode())
        print(arguments.out / package.name)


if __name__ == "__main__":
    main()
