# A map breaks when its texture or cub3d.toml is changed or deleted, and pre-commit reports no deleted file.
# So both hooks run on every commit, and check all the paths in `args`.
- id: cub3d-check
  name: cub3d check
  description: Checks .cub maps. The first run builds cub3d, which needs Rust.
  # With `language: rust` the build would have the default features, and need SDL.
  language: script
  entry: scripts/check-maps
  args: [.]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: cub3d-check-installed
  name: cub3d check
  description: Checks .cub maps with the cub3d that is on the PATH.
  language: system
  entry: cub3d check
  args: [.]
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
