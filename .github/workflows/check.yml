# This workflow has not been run: the project has been tried only on Linux, and under Wine.
name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test-and-build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - name: Every check
        if: runner.os == 'Linux'
        run: .ci/run
      # These machines may have no OpenGL 3.3. Without `CI`, the tests that draw may skip.
      - name: Tests
        if: runner.os != 'Linux'
        run: env -u CI uv run pytest -n auto
      - name: Standalone folder
        run: |
          uv run --group bundle python -m tools.build_app
          tar -czf trench-ecs.tar.gz -C dist trench-ecs
      - uses: actions/upload-artifact@v4
        with:
          name: trench-ecs-${{ runner.os }}
          path: trench-ecs.tar.gz
