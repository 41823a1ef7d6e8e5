#!/usr/bin/env bash
# What grading needs besides Rust, on Debian or Ubuntu: a linker, Mesa's software renderer, and walls.
set -euo pipefail
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
  build-essential ca-certificates curl libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri bubblewrap util-linux
