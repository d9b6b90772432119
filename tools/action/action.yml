name: hipshift
description: Annotates leftover CUDA and wavefront bugs, or runs a project's own tests on a simulated AMD GPU.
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
  simulate:
    description: Shell commands to run under `hipshift simulate`, in place of the check.
  arch:
    description: The GPU to simulate. The default is gfx942.
  rocm:
    description: The release of ROCm to simulate.
  simulate-options:
    description: More options of `hipshift simulate`, separated by blanks.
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
        key: hipshift-${{ runner.arch }}-${{ inputs.simulate != '' }}-${{ steps.sources.outputs.hash }}
    # The simulator needs ROCm's headers and Clang, to be built and to be used.
    - if: inputs.hipshift == '' && inputs.simulate != ''
      shell: bash
      run: |
        command -v micromamba >/dev/null || { echo "::error::Put micromamba on the PATH first, as mamba-org/setup-micromamba does"; exit 2; }
        "$GITHUB_ACTION_PATH/../dev" setup
    - if: inputs.hipshift == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cp -a "$GITHUB_ACTION_PATH/../.." /tmp/hipshift-sources
        /tmp/hipshift-sources/tools/dev release
        cmake --install /tmp/hipshift-sources/build --prefix /tmp/hipshift-action
    # Saved here, because a job whose check fails saves nothing at its end.
    - if: inputs.hipshift == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: /tmp/hipshift-action
        key: ${{ steps.cache.outputs.cache-primary-key }}
    - shell: bash
      env:
        HIPSHIFT: ${{ inputs.hipshift || '/tmp/hipshift-action/bin/hipshift' }}
        CHECK_PATHS: ${{ inputs.paths }}
        CHECK_BASELINE: ${{ inputs.baseline }}
        CHECK_FAIL_ON: ${{ inputs.fail-on }}
        CHECK_SARIF: ${{ inputs.sarif }}
        SIMULATE_COMMANDS: ${{ inputs.simulate }}
        SIMULATE_ARCH: ${{ inputs.arch }}
        SIMULATE_ROCM: ${{ inputs.rocm }}
        SIMULATE_OPTIONS: ${{ inputs.simulate-options }}
      run: '"$GITHUB_ACTION_PATH/run"'
