name: cub3d check
description: Checks .cub maps, and marks each problem on its line.

inputs:
  paths:
    description: The maps, or folders of maps, one on each line.
    default: .
  flags:
    description: Flags for `cub3d check`, with spaces between them, such as `--strict --deny-warnings`.
    default: ""

runs:
  using: composite
  steps:
    # hashFiles() reads only the workspace, which the action is not in.
    - id: source
      name: Name this version of cub3d
      shell: bash
      run: |
        hash="$("$GITHUB_ACTION_PATH/scripts/hash-source")"
        echo "key=cub3d-${ImageOS:-$RUNNER_OS}-$RUNNER_ARCH-$hash" >>"$GITHUB_OUTPUT"
        echo "root=$RUNNER_TEMP/cub3d-$hash" >>"$GITHUB_OUTPUT"

    - id: cache
      name: Fetch an earlier build
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.root }}

    - name: Build cub3d
      shell: bash
      env:
        CUB3D_CHECKER_ROOT: ${{ steps.source.outputs.root }}
      run: |
        "$GITHUB_ACTION_PATH/scripts/check-maps" --help >/dev/null
        echo "$CUB3D_CHECKER_ROOT/bin" >>"$GITHUB_PATH"

    # This comes before the check, so that the build is kept when a map is bad.
    - name: Keep the build
      if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ steps.source.outputs.root }}

    - name: Check the maps
      shell: bash
      env:
        CUB3D_CHECKER_ROOT: ${{ steps.source.outputs.root }}
        CUB3D_PATHS: ${{ inputs.paths }}
        CUB3D_FLAGS: ${{ inputs.flags }}
      run: '"$GITHUB_ACTION_PATH/scripts/run-action"'
