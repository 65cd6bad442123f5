#!/usr/bin/env bash
# The steps of action.yml, kept here so that they can be tested away from GitHub.
#
#   action.sh download URL   unpacks this machine's archive, if the release at URL has one that runs here
#   action.sh build          builds the command from these sources
#   action.sh gate COMMAND   runs `chesspuz COMMAND...` with the words of $ARGS and the lines of $PATHS
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
root=$RUNNER_TEMP/chesspuz
if command -v cygpath >/dev/null; then root=$(cygpath "$root"); fi

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

unpack_release() {
  local arch=x86_64 name archive
  [[ $RUNNER_ARCH != ARM64 ]] || arch=aarch64
  case $RUNNER_OS in
    Linux) name=chesspuz-$arch-unknown-linux-gnu archive=$name.tar.gz ;;
    macOS) name=chesspuz-$arch-apple-darwin archive=$name.tar.gz ;;
    *) name=chesspuz-$arch-pc-windows-msvc archive=$name.zip ;;
  esac
  curl --fail --silent --show-error --location --retry 3 --fail-early \
    --remote-name-all "$1/$archive" "$1/$archive.sha256" || return
  if [[ $(sha256 <"$archive") != "$(cut -d ' ' -f 1 "$archive.sha256")" ]]; then
    echo "::error::$1/$archive does not match its checksum"
    exit 1
  fi
  if [[ $archive == *.zip ]]; then unzip -qo "$archive"; else tar -xzf "$archive"; fi &&
    "$name/chesspuz" --version && cp "$name"/chesspuz* bin/
}

case $1 in
  download)
    mkdir -p "$root/bin"
    cd "$root"
    echo "$RUNNER_TEMP/chesspuz/bin" >>"$GITHUB_PATH"
    if ! unpack_release "$2"; then
      echo "No archive at $2 runs on this machine, so chesspuz is built from source."
      cd "$repository"
      sources=$(find Cargo.* grammar src -type f | LC_ALL=C sort | xargs cat | sha256)
      echo "sources=$sources" >>"$GITHUB_OUTPUT"
      # A binary needs the system that it was linked on. A job in a container has a glibc of its own.
      echo "system=${ImageOS:-}-$(getconf GNU_LIBC_VERSION 2>/dev/null | tr ' ' -)" >>"$GITHUB_OUTPUT"
    fi
    ;;
  build)
    cargo install --locked --force --root "$root" --path "$repository"
    ;;
  gate)
    read -ra arguments <<<"$(tr '\n' ' ' <<<"${ARGS:-}") --"
    while IFS= read -r path; do
      [[ -z $path ]] || arguments+=("$path")
    done <<<"$PATHS"
    chesspuz "${@:2}" "${arguments[@]}"
    ;;
esac
