name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  # The `-latest` runners are never retired. What the files need of a player's system is set by
  # `cargo xtask dist`, and not by the runner's age.
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, platforms: windows }
          - { runner: ubuntu-latest, platforms: linux }
          - { runner: ubuntu-latest, platforms: web }
          - { runner: ubuntu-latest, platforms: android }
          - { runner: macos-latest, platforms: macos }
          - { runner: macos-latest, platforms: ios }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - if: matrix.platforms == 'windows'
        run: .ci/need x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
      - if: matrix.platforms == 'linux'
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install ziglang==0.15.2 cargo-zigbuild==0.24.1
          echo "$RUNNER_TEMP/zig/bin" >>"$GITHUB_PATH"
      - if: matrix.platforms == 'web'
        run: |
          "$CONDA/bin/conda" create --yes --prefix "$RUNNER_TEMP/emscripten" --override-channels --channel conda-forge emscripten=4.0.9
          echo "$RUNNER_TEMP/emscripten/bin" >>"$GITHUB_PATH"
      - run: cargo xtask dist --build-only ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v6
        with:
          name: built-${{ matrix.platforms }}
          path: target/dist/release
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v7
        with:
          pattern: built-*
          path: target/dist/release
          merge-multiple: true
      - run: cargo xtask dist --pack-only windows macos linux web android ios
      - run: cargo test --locked --package xtask --test dist -- --ignored
      - uses: actions/upload-artifact@v6
        with:
          name: dist
          path: dist

  # The library's tests and the downloaded program, on the real systems.
  test:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-latest, platform: windows-x86_64 }
          - { runner: macos-latest, platform: macos }
          - { runner: ubuntu-latest, platform: linux-x86_64 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --package mobmind
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - run: |
          unzip -q dist/mobmind-${{ matrix.platform }}.zip -d dist
          dist/mobmind/mobmind test brains
          dist/mobmind/mobmind sim arena

  publish:
    needs: test
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: dist
          path: dist
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
