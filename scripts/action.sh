#!/usr/bin/env bash
# The GitHub action's last step: chooses a base, fetches just enough history, and runs skillpin.
# action.yml passes the inputs and the event's fields as variables.
set -eo pipefail

base=""
# For the command that a finding's help gives: what the author's clone calls the base, and where to run it.
accept_base=""
accept_where="after a \`git fetch\`"

fetch() { git fetch --quiet --no-tags --no-recurse-submodules "$@"; }
commit() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }
is_shallow() { [ "$(git rev-parse --is-shallow-repository)" = true ]; }

skillpin() {
  local path args=(check --format github)
  if [ -n "$INPUT_CONFIG" ]; then args+=("--config=$INPUT_CONFIG"); fi
  if [ -n "$INPUT_MAX_WARNINGS" ]; then args+=("--max-warnings=$INPUT_MAX_WARNINGS"); fi
  if [ "$INPUT_ALLOW_PLUGINS" = true ]; then args+=(--allow-plugins); fi
  if [ -n "$base" ]; then args+=("--base=$base"); fi
  args+=(--)
  # read trims each line. Globs are left for skillpin to expand.
  while read -r path; do
    if [ -n "$path" ]; then args+=("$path"); fi
  done <<< "${INPUT_PATHS//$'\r'/}"
  local where="$accept_where"
  if [ "${INPUT_WORKING_DIRECTORY:-.}" != . ]; then where="in $INPUT_WORKING_DIRECTORY $where"; fi
  SKILLPIN_ACCEPT_BASE="$accept_base" SKILLPIN_ACCEPT_WHERE="$where" node "$ACTION_PATH/dist/cli.js" "${args[@]}"
}

passes() { GITHUB_STEP_SUMMARY="" skillpin > /dev/null 2>&1; }

# A shallow clone hides HEAD's parents from rev-parse, but the commit itself still names them.
parent() { git cat-file commit HEAD | sed -n '1,/^$/s/^parent //p' | sed -n "$1p"; }

# Prints the commit that a name stands for, fetching it if need be. A full clone stays full.
obtain() {
  commit "$1" || commit "origin/$1" || {
    local depth=()
    if is_shallow; then depth=(--depth=1); fi
    fetch "${depth[@]}" -- origin "${1#origin/}" && commit FETCH_HEAD
  }
}

# Whether git's merge base is the true one. It may not be while the history of either side is cut short.
has_merge_base() {
  git merge-base --is-ancestor "$1" HEAD && return
  git merge-base "$1" HEAD > /dev/null || return
  is_shallow || return 0
  ! grep -qFxf "$(git rev-parse --git-path shallow)" <(git rev-list "$1...HEAD")
}

# Sets `base`, once enough is fetched to tell where HEAD branched from it.
compare_with() {
  local found depth
  found="$(obtain "$1")" || return
  for depth in --deepen=1 --deepen=32 --deepen=512 --unshallow; do
    if has_merge_base "$found" || ! is_shallow; then break; fi
    # The remote does not know a commit that the workflow made.
    fetch "$depth" origin "$found" "$(commit HEAD)" || fetch "$depth" origin "$found" || return
  done
  git merge-base "$found" HEAD > /dev/null && base="$found"
}

compare_with_branch() {
  if commit "refs/remotes/origin/$1" > /dev/null; then
    compare_with "refs/remotes/origin/$1"
  else
    compare_with "refs/heads/$1"
  fi
}

compare_with_default() {
  compare_with_branch "$DEFAULT_BRANCH" || return
  accept_base="origin/$DEFAULT_BRANCH"
}

compare_input() {
  # A name such as HEAD~3 cannot be fetched. It needs the history.
  compare_with "$INPUT_BASE" || { is_shallow && fetch --unshallow origin && compare_with "$INPUT_BASE"; }
}

# The event's `base.sha` can be older than what was merged, which would blame the pull request for others' changes.
compare_pull_request() {
  accept_where="on this pull request's branch"
  if [ "$PULL_REQUEST_FROM" = "$REPOSITORY" ]; then
    accept_base="origin/$PULL_REQUEST_BRANCH"
  else
    # In a fork, `origin` is the fork, so only the commit names the base.
    accept_where+=" after fetching $PULL_REQUEST_BRANCH from $REPOSITORY"
  fi
  if [ "$(parent 2)" = "$PULL_REQUEST_HEAD" ]; then
    compare_with "$(parent 1)"
  elif [ "$EVENT_NAME" = pull_request_target ] && [ "$(commit HEAD)" = "$EVENT_SHA" ]; then
    echo "::warning::skillpin did not see this pull request: pull_request_target checks out the base. Use pull_request."
  else
    compare_with_branch "$PULL_REQUEST_BRANCH"
  fi
}

# The group's base may be a commit of the queue's own, which no clone has.
compare_merge_group() {
  accept_base="origin/${MERGE_GROUP_BRANCH#refs/heads/}"
  accept_where="on the pull request's branch after merging the latest $accept_base into it"
  compare_with "$MERGE_GROUP_BASE"
}

# A workflow may check out another branch or repository, of which the event says nothing.
holds_push() { git merge-base --is-ancestor "$EVENT_SHA" HEAD 2> /dev/null; }

compare_push() {
  local is_new=false
  if [[ "$PUSH_BEFORE" =~ ^0*$ ]]; then is_new=true; fi
  if [ "$EVENT_REF" = "refs/heads/$DEFAULT_BRANCH" ]; then
    accept_where="on $DEFAULT_BRANCH after a \`git pull\` (this push has landed, so only the next one can pass)"
    $is_new || compare_with "$PUSH_BEFORE"
  elif $is_new || [ "$PUSH_FORCED" = true ]; then
    # After a rebase, what the branch was before lacks the default branch's newer changes.
    compare_with_default
  elif compare_with "$PUSH_BEFORE"; then
    # A branch is not to blame for what it merged from the default branch, or for taking back a pin of its own.
    passes || compare_with_default || true
  else
    compare_with_default
  fi
}

choose_base() {
  if [ "$INPUT_BASE" = none ]; then
    return
  elif [ -n "$INPUT_BASE" ]; then
    compare_input
  elif [ -n "$PULL_REQUEST_HEAD" ]; then
    compare_pull_request
  elif [ -n "$MERGE_GROUP_BASE" ]; then
    compare_merge_group
  elif [ "$EVENT_NAME" = push ] && [[ "$EVENT_REF" = refs/heads/* ]] && holds_push; then
    compare_push || echo "::warning::skillpin could not fetch a base for this push, so it did not look for weakened pins."
  fi
}

if [[ ! "$INPUT_ALLOW_PLUGINS" =~ ^(true|false|)$ ]]; then
  echo "::error::The input allow-plugins must be true or false."
  exit 2
fi
cd -- "${INPUT_WORKING_DIRECTORY:-.}"
choose_base || {
  echo "::error::skillpin could not fetch the base. Check that it exists, or check out with fetch-depth: 0."
  exit 2
}
skillpin
