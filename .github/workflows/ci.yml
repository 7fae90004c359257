name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - name: Test the viewer in the image's Chrome
        run: echo "BACKTRAIL_BROWSER=$(command -v google-chrome)" >> "$GITHUB_ENV"
      - run: .ci/run

  licences-and-oldest-rust:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check licenses bans sources
      - run: rustup toolchain install 1.89 --profile minimal
      - run: cargo +1.89 check --workspace --locked

  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --profile dist --out dist --target-dir target-wheel
          manylinux: auto
      - run: cargo build --profile dist --locked
      - name: Run the main job from the binary and from the wheel
        run: |
          test "$(target/dist/backtrail queens 14 --count)" = 365596
          python -m pip install --no-index --find-links dist backtrail
          python -c "import backtrail; assert backtrail.queens(14).count() == 365596"
      - uses: actions/upload-artifact@v7
        with:
          name: backtrail-${{ matrix.os }}
          path: |
            dist/*.whl
            target/dist/backtrail
            target/dist/backtrail.exe
