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

jobs:
  test:
    name: Test on Linux
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: >-
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
          --target wasm32-unknown-unknown,x86_64-pc-windows-msvc,aarch64-apple-darwin
      - uses: Swatinem/rust-cache@v2
      # The runner comes with Chrome and its driver.
      - name: Install Mesa, and the tools that the tests drive
        run: |
          sudo apt-get update
          sudo apt-get install --yes libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libxkbcommon-x11-0 \
            xvfb xdotool imagemagick tmux bubblewrap
          # Ubuntu's default denies bubblewrap the namespaces that make the grader's sandbox.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the book's tools
        run: |
          bindgen=$(cargo pkgid wasm-bindgen)
          cargo install wasm-bindgen-cli --version "${bindgen##*@}" --locked
          cargo install mdbook --version '^0.5' --locked
      - run: cargo xtask ci
      - run: cargo xtask book
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/xtask/book/site

  build:
    name: Build on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - name: Install Rust
        run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --locked --workspace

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
