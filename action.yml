name: Loose Ends
description: Finds the security follow-ups that a pull request leaves undone.
branding:
  icon: scissors
  color: orange

inputs:
  log:
    description: The agent's logs from an earlier step, as a path or a pattern on each line.
    default: ""
  token:
    description: The workflow's token. One that can only read is enough to review.
    default: ${{ github.token }}

outputs:
  verdict:
    description: pass, fail or incomplete.
    value: ${{ steps.review.outputs.verdict }}
  conclusion:
    description: success, neutral, skipped, failure or action_required. The last two fail the step.
    value: ${{ steps.review.outputs.conclusion }}
  complete:
    description: true, or false where something was not read.
    value: ${{ steps.review.outputs.complete }}
  blocking:
    description: The number of findings that block.
    value: ${{ steps.review.outputs.blocking }}
  json:
    description: The path of the report as JSON.
    value: ${{ steps.review.outputs.json }}
  sarif:
    description: The path of the report as SARIF.
    value: ${{ steps.review.outputs.sarif }}

runs:
  using: composite
  steps:
    # -I keeps Python from importing anything from the working directory, which may hold the pull request.
    - name: Install Loose Ends
      shell: bash
      run: |
        python3 -I -m venv "$RUNNER_TEMP/loose-ends"
        pip=("$RUNNER_TEMP/loose-ends/bin/python" -I -m pip install --quiet --disable-pip-version-check)
        # The build compiles the rules with libraries that the review needs too, so they are installed only once.
        "${pip[@]}" "hatchling>=1.27" "platformdirs>=4" "pydantic>=2.12" "pyyaml>=6"
        "${pip[@]}" --no-build-isolation "$GITHUB_ACTION_PATH"
    - name: Review
      id: review
      shell: bash
      env:
        INPUT_LOG: ${{ inputs.log }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: |
        "$RUNNER_TEMP/loose-ends/bin/python" -I -m loose_ends.github.action
