name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  CARGO_TERM_COLOR: always
  # A later clippy has new opinions, so the version moves when we move it.
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_TARGET_DIR: ${{ github.workspace }}/target

jobs:
  test:
    name: Test on Linux, with Rust ${{ matrix.rust }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { rust: "1.95", stages: "" }
          # What a student installs today.
          - { rust: stable, stages: test tools verify }
    runs-on: ubuntu-24.04
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: mamba-org/setup-micromamba@v2
      - name: Let bubblewrap make the grader's sandbox, which Ubuntu's default denies
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run ${{ matrix.stages }}
      - name: Build the book with every demo, of which its tests build only some
        if: matrix.rust != 'stable'
        run: source .ci/setup && cargo xtask book
      - if: matrix.rust != 'stable'
        uses: actions/upload-pages-artifact@v3
        with:
          path: target/xtask/book/site

  elsewhere:
    name: Test on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, tests: --workspace }
          - { system: macos-15-intel, tests: --workspace }
          # These runners have no GPU, and on Arm Apple's software renderer garbles lines and textures
          # (actions/runner-images#9712). So this one tests what draws nothing, on its own vectors.
          - system: macos-latest
            tests: -p files -p floorplan -p heightmap -p meshes -p raytrace -p sunsweep -p visibility
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - name: Install Mesa, as Windows' own OpenGL is 1.1
        if: runner.os == 'Windows'
        uses: ssciwr/setup-mesa-dist-win@v2
      - run: cargo build --locked --workspace
      - run: cargo test --locked --no-fail-fast ${{ matrix.tests }}
        env:
          GALLIUM_DRIVER: llvmpipe

  publish:
    name: Publish the book
    # The site shows every solution that the repository holds, so it waits to be asked for:
    # set Pages' source to "GitHub Actions", and the repository variable PUBLISH_BOOK to true.
    if: github.event_name == 'push' && vars.PUBLISH_BOOK == 'true'
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
