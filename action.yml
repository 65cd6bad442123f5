name: chesspuz
description: Prove every claim of a repository's chess placement puzzles, and check their layout.

inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  args:
    description: More arguments for `chesspuz check`, divided by spaces.
    default: --strict
  check:
    description: Whether to run `chesspuz check`.
    default: "true"
  fmt:
    description: Whether to run `chesspuz fmt --check`.
    default: "true"

runs:
  using: composite
  steps:
    - id: download
      name: Install chesspuz from its archive
      shell: bash
      env:
        RELEASE: ${{ github.server_url }}/${{ github.action_repository }}/releases/download/${{ github.action_ref }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" download "$RELEASE"

    # `sources` is a hash of them, which is given only if no archive would do.
    - id: cache
      if: steps.download.outputs.sources != ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/chesspuz/bin
        key: chesspuz-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.system }}-${{ steps.download.outputs.sources }}
    - id: build
      name: Build chesspuz from source
      if: steps.download.outputs.sources != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" build
    # Saved now, since a job that fails saves no cache at its end.
    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/chesspuz/bin
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - name: Check the puzzles
      if: inputs.check == 'true'
      shell: bash
      env:
        ARGS: ${{ inputs.args }}
        PATHS: ${{ inputs.paths }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" gate check --format github
    - name: Check their layout
      if: inputs.fmt == 'true'
      shell: bash
      env:
        ARGS: ""
        PATHS: ${{ inputs.paths }}
      run: bash "$GITHUB_ACTION_PATH/packaging/action.sh" gate fmt --check
