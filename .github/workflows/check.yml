# This workflow has not been run: the project has been tried only on Linux, and under Wine.
name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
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
        with:
          # Some tests play against the released code.
          fetch-depth: 0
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
        run: uv run --group bundle python -m tools.build_app
      # A zip would lose the right to execute, which Windows does not need.
      - name: Archive
        env:
          NAME: trench-ecs-${{ runner.os }}-${{ runner.arch }}
          KIND: ${{ runner.os == 'Windows' && 'zip' || 'gztar' }}
        run: uv run python -c "import shutil, sys; shutil.make_archive(*sys.argv[1:])" "release/$NAME" "$KIND" dist trench-ecs
      - uses: actions/upload-artifact@v4
        with:
          name: trench-ecs-${{ runner.os }}
          path: release/

  release:
    if: github.ref_type == 'tag'
    needs: test-and-build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - name: Attach a playable folder for each system
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" release/* --clobber
