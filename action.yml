name: skillpin
description: Checks agent skills against their pins, and annotates the pull request.
inputs:
  paths:
    description: Folders, globs or files of skills, one per line.
    default: "."
  base:
    description: The ref to compare with. On a pull request the default is its base commit. `none` turns the comparison off.
    default: ""
  config:
    description: A skillpin.yaml to use for every skill.
    default: ""
  max-warnings:
    description: Fail when there are more warnings than this.
    default: ""
  working-directory:
    description: The folder that paths and config are relative to.
    default: "."
runs:
  using: composite
  steps:
    # setup-node changes Node for the rest of the job, so it runs only when the job's own will not do.
    - id: node
      name: Look for Node 20.20 or later
      shell: bash
      run: |
        if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number); process.exit(major > 20 || (major === 20 && minor >= 20) ? 0 : 1)'; then
          echo "missing=true" >> "$GITHUB_OUTPUT"
        fi
    - if: steps.node.outputs.missing == 'true'
      uses: actions/setup-node@v4
      with:
        node-version: 22
    - name: Build skillpin
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: |
        cd "$ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build
    - name: Run skillpin
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MAX_WARNINGS: ${{ inputs.max-warnings }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
      run: |
        cd -- "${INPUT_WORKING_DIRECTORY:-.}"
        args=(check --format github)
        if [ -n "$INPUT_CONFIG" ]; then args+=("--config=$INPUT_CONFIG"); fi
        if [ -n "$INPUT_MAX_WARNINGS" ]; then args+=("--max-warnings=$INPUT_MAX_WARNINGS"); fi

        base="${INPUT_BASE:-$PULL_REQUEST_BASE}"
        if [ -n "$base" ] && [ "$base" != none ]; then
          fetch() {
            git fetch --quiet --no-tags --no-recurse-submodules "$@" || {
              echo "::error::skillpin could not fetch the base. Check that it exists, or check out with fetch-depth: 0."
              exit 2
            }
          }
          commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }
          if [ "$(git rev-parse --is-shallow-repository)" = true ]; then fetch --unshallow origin; fi
          if ! found="$(commit "$base" || commit "origin/$base")"; then
            fetch -- origin "${base#origin/}"
            found="$(commit FETCH_HEAD)"
          fi
          args+=("--base=$found")
        fi

        args+=(--)
        # read trims each line. Globs are left for skillpin to expand.
        while read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "${INPUT_PATHS//$'\r'/}"
        node "$ACTION_PATH/dist/cli.js" "${args[@]}"
