name: gdl-analyze
description: Lints games written in GDL, and annotates each deadlock, endless play, broken goal and dead rule.
inputs:
  paths:
    description: Files or folders, one on each line.
    default: .
  arguments:
    description: More options for gdl-analyze lint, separated by spaces, such as --shard 1/4.
    default: ""
  fail-on:
    description: The mildest finding that fails the step (error, warning, note or never).
    default: error
  sarif:
    description: If given, the findings are also written to this file as SARIF.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-java@v4
      with:
        distribution: temurin
        java-version: "17"
    - uses: actions/cache@v4
      with:
        path: ~/.cache/gdl-analyze/*.findings
        key: gdl-analyze-${{ github.job }}-${{ strategy.job-index }}-${{ github.sha }}
        restore-keys: gdl-analyze-${{ github.job }}-${{ strategy.job-index }}-
    - shell: bash
      env:
        PATHS: ${{ inputs.paths }}
        ARGUMENTS: ${{ inputs.arguments }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF: ${{ inputs.sarif }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        read -ra arguments <<<"$ARGUMENTS"
        lint() { "$GITHUB_ACTION_PATH/gdl-analyze" lint "${arguments[@]}" "$@" -- "${paths[@]}"; }
        if [[ -n $SARIF ]]; then lint --format sarif --fail-on never -o "$SARIF"; fi
        lint --format github --fail-on "$FAIL_ON"
