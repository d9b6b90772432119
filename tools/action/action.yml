name: hipshift check
description: Annotates leftover CUDA, wavefront bugs, and what would block a port to HIP.
inputs:
  paths:
    description: The files and folders to check, one on each line.
    default: .
  baseline:
    description: A baseline file. The default is that of .hipshift.yaml.
  fail-on:
    description: error or warning. The default is that of .hipshift.yaml, or error.
  sarif:
    description: A file to write a SARIF report to as well.
  hipshift:
    description: A hipshift to run. Without one it is built and cached, which needs Debian 12.
runs:
  using: composite
  steps:
    - id: sources
      if: inputs.hipshift == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../.."
        echo "hash=$(find CMakeLists.txt lib tools -type f -print0 | sort -z | xargs -0 sha256sum | sha256sum | cut -c-32)" >>"$GITHUB_OUTPUT"
    - id: cache
      if: inputs.hipshift == ''
      uses: actions/cache/restore@v4
      with:
        path: /tmp/hipshift-action
        key: hipshift-${{ runner.arch }}-${{ steps.sources.outputs.hash }}
    - if: inputs.hipshift == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cp -a "$GITHUB_ACTION_PATH/../.." /tmp/hipshift-sources
        /tmp/hipshift-sources/tools/dev demo
        install -Dt /tmp/hipshift-action /tmp/hipshift-sources/build/bin/hipshift
    # Saved here, because a job whose check fails saves nothing at its end.
    - if: inputs.hipshift == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: /tmp/hipshift-action
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        HIPSHIFT: ${{ inputs.hipshift || '/tmp/hipshift-action/hipshift' }}
        CHECK_PATHS: ${{ inputs.paths }}
        CHECK_BASELINE: ${{ inputs.baseline }}
        CHECK_FAIL_ON: ${{ inputs.fail-on }}
        CHECK_SARIF: ${{ inputs.sarif }}
      run: '"$GITHUB_ACTION_PATH/run"'
