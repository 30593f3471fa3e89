# shellcheck shell=bash
# What the scripts here share: timed steps, in the foreground or the background.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
declare -A running=()

clean_up() {
  local group
  for group in "${running[@]}"; do
    kill -- "-$group" 2>/dev/null || true
  done
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# step COMMAND...: runs it, and says how long that took.
step() {
  local TIMEFORMAT="=== $1: %0lR, with %0U s + %0S s of processor time"
  echo "=== $1"
  time "$@"
}

# start COMMAND...: runs a step in the background, in a process group of its own.
start() {
  set -m
  step "$@" </dev/null &>"$scratch/${1##*/}.log" &
  set +m
  running[$1]=$!
}

# finish COMMAND: waits for a started step, and prints its output.
finish() {
  local status=0
  wait "${running[$1]}" || status=$?
  unset "running[$1]"
  cat "$scratch/${1##*/}.log"
  ((status == 0)) || fail "$1"
}

maven() {
  MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS:-}" \
    mvn -B --no-transfer-progress -Dmaven.artifact.threads=16 "$@"
}

# For a second build of the same sources. Maven would take each new jar for a changed dependency.
maven_again() {
  maven -Dmaven.compiler.useIncrementalCompilation=false "$@"
}
