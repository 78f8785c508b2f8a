# Everything is in the scripts, so that the same checks run on any Debian 12 machine.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        script: [.ci/run, .ci/run sanitize_all, .ci/run no_unity_tests, scripts/determinism, scripts/docs]
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # --init reaps the processes that the tests kill, and --privileged lets them make network namespaces.
      options: --init --privileged
    timeout-minutes: 60
    steps:
      - name: Install git, without which the checkout is no repository
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates curl bzip2
      - uses: mamba-org/setup-micromamba@v2 # for the .NET SDK, StyLua, EnTT and the newest OpenSSL
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.script }}

  # These two have never run, so they do not yet gate a change.
  compilers:
    continue-on-error: true
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash -el {0}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: retick
          create-args: -c conda-forge xxhash zstd gtest gmock
      - name: Build the libraries and the golden hashes, with MSVC or with Apple's clang
        run: |
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$CONDA_PREFIX;$CONDA_PREFIX/Library" \
            -DRETICK_WITH_ENET=OFF -DRETICK_BUILD_BINDINGS=ON -DRETICK_BUILD_TESTS=ON -DRETICK_BUILD_TOOLS=OFF \
            -DRETICK_BUILD_DEMO=OFF
          cmake --build build --config Release --parallel --target retick_c retick-probe
      - run: ctest --test-dir build -C Release --output-on-failure --no-tests=error -R ThisBuildGivesTheGoldenHashes
