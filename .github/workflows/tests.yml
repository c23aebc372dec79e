name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - if: runner.os == 'macOS'
        run: |
          brew install pango
          echo "DYLD_FALLBACK_LIBRARY_PATH=$(brew --prefix)/lib" >> "$GITHUB_ENV"
      - if: runner.os == 'Windows'
        run: |
          C:\msys64\usr\bin\bash -lc 'pacman -S --noconfirm mingw-w64-x86_64-pango'
          "WEASYPRINT_DLL_DIRECTORIES=C:\msys64\mingw64\bin" >> $env:GITHUB_ENV
      - run: pip install -e ".[dev]"
      - run: pytest -n auto
