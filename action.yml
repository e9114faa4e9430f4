name: skillx
description: Scan the repository's agent skills, plugins and configuration, annotate the findings and upload them to code scanning.
branding:
  icon: shield
  color: blue

inputs:
  path:
    description: The folder to scan. It must be in a git checkout, whose root holds the policy and the baseline.
    default: "."
  fail-on:
    description: Fail at this level or above (info, warn, danger or block). By default the policy's level, else danger.
    default: ""
  changed-only:
    description: Fail on and annotate only the changed skills (true or false). By default true for pull requests.
    default: ""
  new-only:
    description: Fail on and annotate only findings that the change brings (true or false). A BLOCK always fails.
    default: "false"
  follow-sources:
    description: Also fetch and scan the outside plugins that the change adds to a marketplace or bumps (true or false).
    default: "false"
  policy-ref:
    description: Read the policy and the baseline from this commit. By default the base of a pull request from a fork.
    default: ""
  upload-sarif:
    description: Upload the findings to code scanning (true or false). Needs the permission security-events write.
    default: "true"
  category:
    description: The code scanning category. Give each use of the Action in a repository its own.
    default: skillx

outputs:
  level:
    description: The highest level among the judged skills (pass, info, warn, danger or block).
    value: ${{ steps.scan.outputs.level }}
  findings-count:
    description: How many findings the judged skills have, without those that the baseline accepts.
    value: ${{ steps.scan.outputs.findings-count }}
  sarif-file:
    description: The SARIF report, which covers every skill.
    value: ${{ steps.scan.outputs.sarif-file }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
      with:
        python-version: "3.13"
        update-environment: false

    # Python runs with -I throughout: otherwise a pip.py or a skillx_lint folder in the checkout would be imported.
    - id: install
      name: Install skillx
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        cd "$RUNNER_TEMP"
        # Outside GitHub's own tool cache, this build of Python finds its library only through this variable.
        export LD_LIBRARY_PATH="${PYTHON%/bin/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        echo "libraries=$LD_LIBRARY_PATH" >> "$GITHUB_OUTPUT"
        "$PYTHON" -I -m venv --clear skillx-venv
        if [ "$RUNNER_OS" = Windows ]; then folder=Scripts; else folder=bin; fi
        installed="$RUNNER_TEMP/skillx-venv/$folder/python"
        "$installed" -I -m pip install --quiet --disable-pip-version-check --prefer-binary "$GITHUB_ACTION_PATH"
        echo "python=$installed" >> "$GITHUB_OUTPUT"

    - id: scan
      name: Scan the skills
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_CHANGED_ONLY: ${{ inputs.changed-only }}
        INPUT_NEW_ONLY: ${{ inputs.new-only }}
        INPUT_FOLLOW_SOURCES: ${{ inputs.follow-sources }}
        INPUT_POLICY_REF: ${{ inputs.policy-ref }}
        INPUT_UPLOAD_SARIF: ${{ inputs.upload-sarif }}
        # Windows would otherwise prefer a git.exe in the checkout to the real one.
        NoDefaultCurrentDirectoryInExePath: "1"
      run: '"$PYTHON" -I -m skillx_lint.cli.action'

    - id: upload
      if: steps.scan.outputs.upload == 'true'
      continue-on-error: true
      uses: github/codeql-action/upload-sarif@db488ddef3bf6cb639b32c2e9a7c0a7ea8271d28 # v4.37.8
      with:
        sarif_file: ${{ steps.scan.outputs.sarif-file }}
        checkout_path: ${{ steps.scan.outputs.repository }}
        category: ${{ inputs.category }}

    - name: Warn of a refused upload
      if: steps.upload.outcome == 'failure'
      shell: bash
      run: |
        echo "::warning title=skillx::GitHub refused the SARIF upload. It needs 'security-events: write' and, in a" \
          "private repository, 'actions: read' and code scanning." \
          "Set 'upload-sarif: false' to do without. The verdict is not affected."

    - name: Fail on findings
      if: steps.scan.outputs.verdict != 'pass'
      shell: bash
      run: |
        echo "skillx has findings at or above the threshold. They are listed above and in the job summary."
        exit 1
