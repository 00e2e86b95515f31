name: App

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool tiled imagemagick poppler-utils
          make lint test
      - if: runner.os != 'Linux'
        run: |
          python -m pip install --editable '.[dev]'
          python -m pytest -n auto
        env:
          PYTHONUTF8: "1" # for the tests' own files; the app's check runs without it

  build:
    strategy:
      fail-fast: false
      matrix:
        # An app runs on the system that built it and on later ones, so the Linux is an old one.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb xdotool
      - run: python -m pip install --editable '.[app]'
      - run: python -m tools.package
      - run: python -m tools.package.check
      - uses: actions/upload-artifact@v4
        with:
          name: Wartable-${{ runner.os }}-${{ runner.arch }}
          path: dist/Wartable-*
          if-no-files-found: error
