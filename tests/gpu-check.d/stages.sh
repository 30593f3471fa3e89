# shellcheck shell=bash disable=SC2034,SC2154
# The stages of tests/gpu-check. Stage a-b is the function stage_a, given b.

STAGES=(check conformance sanitizer-{memcheck,racecheck,synccheck} stress opencl
  bench-{canonicalization,loops,launches,tensor,networks,dec,stabilizer,circuits,qec,checks,memory})

SKIPPED=77

skip() {
  echo "$*"
  exit $SKIPPED
}

is_simulated() {
  [[ $device_name == Simulated* ]]
}

stage_check() {
  kernelflux devices --check "$device"
}

stage_conformance() {
  conformance "$device"
}

stage_stress() {
  local operations=20000
  ! is_simulated || operations=500
  JAVA_OPTS="${JAVA_OPTS:-} -Dkernelflux.stress.operations=$operations" \
    conformance "$device" '^(randomOperations|racingThreads)'
}

# An NVIDIA GPU has a second back end.
stage_opencl() {
  [[ -n $opencl_gpu && $opencl_gpu != "$device" ]] || skip "OpenCL lists no further GPU"
  kernelflux devices --check "$opencl_gpu"
  conformance "$opencl_gpu"
}

# The simulator checks every access itself, so there the same commands run with no sanitizer.
stage_sanitizer() {
  local tool=$1 sanitizer
  [[ $device == cuda* ]] || skip "compute-sanitizer is for CUDA"
  kernelflux stabilizer random --qubits 600 --seed 1 -o "$out/state.kft"
  if ! is_simulated; then
    sanitizer=$(PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin type -P compute-sanitizer) ||
      skip "compute-sanitizer is not installed"
    # A poll that finds its event not ready is no error.
    wrapper=("$sanitizer" --tool "$tool" --report-api-errors no --error-exitcode 1)
  fi
  # So that a check that the sanitizer slows to its time limit withdraws no pass.
  export KERNELFLUX_CACHE=$out/cache
  if [[ $tool == memcheck ]]; then
    kernelflux devices --check "$device"
  else
    run_without_device_launches
  fi
}

# Only memcheck supports launches from the device.
run_without_device_launches() {
  local strategy form on=(--device "$device" -o /dev/null)
  for strategy in native-barrier atomic-barrier host-async; do
    for form in standard clipped; do
      echo "The $form form under $strategy"
      kernelflux canonicalize "$out/state.kft" --strategy $strategy --form $form "${on[@]}"
    done
  done
  echo "A circuit"
  kernelflux stabilizer run - --seed 1 "${on[@]}" <<<$'H 0 1\nCX 0 2 1 3\nM 0 1 2 3'
  echo "A tensor"
  kernelflux tensor apply "$root"/examples/tensors/{three-spins,swap}.json "${on[@]}"
}

stage_bench() {
  local size=()
  [[ $device != cuda:[1-9]* ]] || skip "the benchmarks time cuda:0; choose it with CUDA_VISIBLE_DEVICES"
  ! is_simulated || size=(--quick)
  run_java -Dkernelflux.checkout="$root" io.kernelflux.benchmarks.Suite "$1" --gpu "${size[@]}" \
    --out "$out/benchmarks"
}
