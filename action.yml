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
    # The Java that is chosen here goes only to this action's own steps, so the caller's stays as it is.
    - id: setup
      shell: bash
      run: |
        echo "java=${JAVA_HOME_17_X64:-${JAVA_HOME_17_ARM64:-${JAVA_HOME_17_arm64:-${JAVA_HOME:-}}}}" >>"$GITHUB_OUTPUT"
        cd "$GITHUB_ACTION_PATH"
        sources=$(find .mvn pom.xml ./*/pom.xml ./*/src/main docs/rules -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "sources=$sources" >>"$GITHUB_OUTPUT"
    - id: program
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/gdl-analyze.jar
        key: gdl-analyze-jar-${{ steps.setup.outputs.sources }}
    - if: steps.program.outputs.cache-hit != 'true'
      shell: bash
      env:
        JAVA_HOME: ${{ steps.setup.outputs.java }}
      run: |
        "$GITHUB_ACTION_PATH/gdl-analyze" --version
        cp "$GITHUB_ACTION_PATH/cli/target/gdl-analyze.jar" "$RUNNER_TEMP/gdl-analyze.jar"
    # Both caches are saved by steps of their own, since a job that fails on a finding would save neither.
    - if: steps.program.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/gdl-analyze.jar
        key: ${{ steps.program.outputs.cache-primary-key }}
    - id: findings
      uses: actions/cache/restore@v4
      with:
        path: ~/.cache/gdl-analyze/*.findings
        key: gdl-analyze-${{ github.job }}-${{ strategy.job-index }}-${{ github.sha }}
        restore-keys: gdl-analyze-${{ github.job }}-${{ strategy.job-index }}-
    - shell: bash
      env:
        JAVA_HOME: ${{ steps.setup.outputs.java }}
        PATHS: ${{ inputs.paths }}
        ARGUMENTS: ${{ inputs.arguments }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF: ${{ inputs.sarif }}
      run: |
        mapfile -t paths < <(grep . <<<"$PATHS")
        read -ra arguments <<<"$ARGUMENTS"
        if [[ -n $SARIF ]]; then arguments+=(--also "sarif=$SARIF"); fi
        GDL_ANALYZE_JAR=$RUNNER_TEMP/gdl-analyze.jar "$GITHUB_ACTION_PATH/cli/src/dist/bin/gdl-analyze" \
          lint "${arguments[@]}" --format github --fail-on "$FAIL_ON" -- "${paths[@]}"
    - if: ${{ !cancelled() && steps.findings.outputs.cache-primary-key && steps.findings.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ~/.cache/gdl-analyze/*.findings
        key: ${{ steps.findings.outputs.cache-primary-key }}
