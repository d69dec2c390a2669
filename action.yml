name: skillpin
description: Checks agent skills against their pins, and annotates the pull request.
inputs:
  paths:
    description: Folders, globs or files of skills, one per line.
    default: "."
  base:
    description: The ref to compare with. The default depends on the event. `none` turns the comparison off.
    default: ""
  config:
    description: A skillpin.yaml to use for every skill.
    default: ""
  max-warnings:
    description: Fail when there are more warnings than this.
    default: ""
  allow-plugins:
    description: Run the code that `plugins` in skillpin.yaml names. Do not turn it on for pull requests from forks.
    default: "false"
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
    # hashFiles() reads only the workspace, and a ref such as a branch does not tell two sources apart.
    - id: source
      name: Name this build
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: |
        cd "$ACTION_PATH"
        digest=$(find package.json package-lock.json rules scripts src -type f | LC_ALL=C sort | xargs cat |
          node -p 'require("node:crypto").hash("sha256", fs.readFileSync(0))')
        echo "key=skillpin-$RUNNER_OS-$RUNNER_ARCH-$digest" >> "$GITHUB_OUTPUT"
        echo "folder=$(node -p 'process.cwd()')" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: |
          ${{ steps.source.outputs.folder }}/dist
          ${{ steps.source.outputs.folder }}/node_modules
    - if: steps.cache.outputs.cache-hit != 'true'
      name: Build skillpin
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
      run: |
        cd "$ACTION_PATH"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build -- --no-types
        npm prune --omit=dev --ignore-scripts --no-save --no-audit --no-fund
    # Saved now, so that a failing lint keeps the build and no plugin of the project can change it.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: |
          ${{ steps.source.outputs.folder }}/dist
          ${{ steps.source.outputs.folder }}/node_modules
    - name: Run skillpin
      shell: bash
      env:
        ACTION_PATH: ${{ github.action_path }}
        EVENT_NAME: ${{ github.event_name }}
        EVENT_REF: ${{ github.ref }}
        EVENT_SHA: ${{ github.sha }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_REQUEST_BRANCH: ${{ github.event.pull_request.base.ref }}
        PULL_REQUEST_FROM: ${{ github.event.pull_request.head.repo.full_name }}
        REPOSITORY: ${{ github.repository }}
        MERGE_GROUP_BRANCH: ${{ github.event.merge_group.base_ref }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
        PUSH_BEFORE: ${{ github.event.before }}
        PUSH_FORCED: ${{ github.event.forced }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_MAX_WARNINGS: ${{ inputs.max-warnings }}
        INPUT_ALLOW_PLUGINS: ${{ inputs.allow-plugins }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
      run: bash "$ACTION_PATH/scripts/action.sh"
