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
        script: [.ci/run, .ci/run no_unity_tests, scripts/determinism, scripts/docs]
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # --init reaps the processes that the tests kill, and --privileged lets them make network namespaces.
      options: --init --privileged
    timeout-minutes: 60
    steps:
      - name: Install git, without which the checkout is no repository
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends git ca-certificates curl bzip2
      - uses: mamba-org/setup-micromamba@v2 # for the .NET SDK, StyLua and EnTT
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: ${{ matrix.script }}
