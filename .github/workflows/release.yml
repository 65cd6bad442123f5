name: release
on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  packages:
    strategy:
      matrix:
        include:
          # A binary needs the glibc that it was linked with, so Linux builds on an old one.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm", python: python3 }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm", python: python3 }
          - { runner: macos-15, python: python3 }
          - { runner: macos-15-intel, python: python3 }
          - { runner: windows-2025, python: python, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      BINARY: target/release/chesspuz${{ matrix.suffix }}
      PYTHON: ${{ matrix.python }}
      # So that Windows needs no Visual C++ runtime installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v6
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: cargo run --release --locked -- check puzzles/
      - name: The tag must be the version
        run: test "$("$BINARY" --version)" = "chesspuz ${GITHUB_REF_NAME#v}"
      - run: '"$PYTHON" packaging/pack.py "$BINARY" dist'
      - uses: actions/upload-artifact@v7
        with:
          name: packages-${{ matrix.runner }}
          path: dist/

  release:
    needs: packages
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: packages-*
          merge-multiple: true
          path: dist
      - run: >-
          gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY"
          --verify-tag --generate-notes --prerelease="$IS_PRERELEASE"
        env:
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
          GH_TOKEN: ${{ github.token }}

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: web/dist

  pages:
    needs: [release, site]
    if: ${{ !contains(github.ref_name, '-') }}
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
