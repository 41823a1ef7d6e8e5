#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
source=$(cd "$(dirname "$0")" && pwd)
home=${SHADOWLAB_HOME:-/opt/shadowlab}

bash "$source/packages.sh"
# Students' code is compiled by another user, so the toolchain cannot be in root's home.
if [ ! -x "$home/cargo/bin/cargo" ]; then
  curl --proto '=https' -sSf https://sh.rustup.rs |
    RUSTUP_HOME=$home/rustup CARGO_HOME=$home/cargo sh -s -- -y --no-modify-path --profile minimal --default-toolchain {rust}
fi
cp -r "$source/course" "$home/"
chmod -R go= "$home/course"

# Grading nothing builds all that grading needs, and proves that each solution passes here.
trial=$(mktemp -d)
mkdir "$trial/submission" "$trial/results"
cd "$trial"
bash "$source/run_autograder"
rm -r "$trial"
chmod go= "$source"
