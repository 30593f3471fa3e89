# shellcheck shell=bash disable=SC2154
# Java and the jars for tests/gpu-check: a checkout's, or those that were packed with it.

# BlockHound attaches an agent, and the benchmarks read the JVM's options and draw plots.
MODULES=java.base,java.desktop,java.instrument,java.logging,java.management,java.sql,java.xml,jdk.attach
MODULES+=,jdk.incubator.vector,jdk.management,jdk.unsupported

# What each run of Java is started with, such as a sanitizer.
wrapper=()

# find_runtime BUILT: builds the jars, unless they are packed or BUILT is true.
find_runtime() {
  if [[ -d $root/jre ]]; then
    java=$root/jre/bin/java
    jars=("$root"/lib/*.jar)
    use_packed_opencl_loader
    return
  fi
  java=$(type -P "${JAVA_HOME:+$JAVA_HOME/bin/}java") || refuse "There is no java. Set JAVA_HOME."
  if ! $1; then
    echo "Building." >&2
    MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" mvn -B -q -T1C -f "$root/pom.xml" \
      -pl tests/conformance,tests/benchmarks -am -DskipTests package >&2
  fi
  jars=("$root"/tests/{conformance/target/suite,benchmarks/target{,/lib}}/*.jar)
  [[ -f ${jars[0]} && -f ${jars[-1]} ]] || refuse "The jars are not built. Leave out --built."
}

# A container with NVIDIA's driver often has its OpenCL library, but no loader or entry for it.
use_packed_opencl_loader() {
  PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null | grep 'libOpenCL\.so\.1 ' >/dev/null ||
    export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$root/opencl
  compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null ||
    export OCL_ICD_VENDORS=${OCL_ICD_VENDORS:-$root/opencl}
}

# run_java [OPTION...] CLASS [ARGUMENT...]: ends at the stage's deadline.
run_java() {
  local class_path
  class_path=$(IFS=: && echo "${jars[*]}")
  ((SECONDS < deadline)) || return 124
  # shellcheck disable=SC2086
  timeout --foreground --kill-after 20 $((deadline - SECONDS)) "${wrapper[@]}" "$java" \
    --enable-native-access=ALL-UNNAMED -XX:+DisplayVMOutputToStderr ${JAVA_OPTS:-} \
    -cp "$class_path" "$@"
}

kernelflux() {
  run_java io.kernelflux.cli.Main "$@"
}

conformance() {
  run_java -XX:+AllowRedefinitionToAddDeleteMethods -XX:+EnableDynamicAgentLoading \
    --add-modules jdk.incubator.vector io.kernelflux.conformance.Main "$@"
}

describe_source() {
  cat "$root/commit" 2>/dev/null || git -C "$root" describe --always --dirty 2>/dev/null || echo unknown
}

describe_software() {
  echo "Commit $(describe_source), $("$java" -version 2>&1 | head -n 1), $(uname -srm)"
  nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv,noheader 2>/dev/null || true
}

# store JAR: undoes its compression, since gzip does better on all classes together than on each.
store() {
  unzip -q "$1" -d "$staging/jar"
  rm "$1"
  (cd "$staging/jar" && zip -q0rX "$1" .)
  rm -r "$staging/jar"
}

pack() {
  local archive=$1 kit loader jar
  [[ ! -d $root/jre ]] || refuse "This is a packed copy already."
  staging=$(mktemp -d)
  trap 'rm -rf "$staging"' EXIT
  kit=$staging/gpu-check
  mkdir -p "$kit"/{lib,opencl}
  "$(dirname "$(realpath "$java")")/jlink" -J-XX:TieredStopAtLevel=1 --add-modules "$MODULES" \
    --strip-java-debug-attributes --no-header-files --no-man-pages --output "$kit/jre" >&2
  # Left out: Windows' natives, JMH, and what only AssertJ's soft assertions need.
  for jar in "${jars[@]}"; do
    [[ ${jar##*/} =~ windows|^(jmh|jopt|commons-math|byte-buddy) ]] || cp "$jar" "$kit/lib"
  done
  # Also native libraries that are never loaded, or only on other systems.
  zip -qd "$kit"/lib/jcuda-natives-*.jar '*NvPTXCompiler*'
  zip -qd "$kit"/lib/openblas-*-linux-x86_64.jar '*openblas_full*' '*.h'
  zip -qd "$kit"/lib/jna-*.jar '*jnidispatch*' -x '*/linux-x86-64/*'
  for jar in "$kit"/lib/*.jar; do
    [[ ${jar##*/} == openblas-*-linux-* ]] || store "$jar"
  done
  (cd "$root" && cp -r --parents LICENSE README.md docs/performance* examples/tensors \
    tests/gpu-check{,.d} tests/benchmarks/workers "$kit")
  describe_source >"$kit/commit"
  loader=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p | awk '/libOpenCL\.so\.1 /{path = $NF} END {print path}')
  [[ -z $loader ]] || cp -L "$loader" "$kit/opencl"
  echo libnvidia-opencl.so.1 >"$kit/opencl/nvidia.icd"
  tar -C "$staging" -czf "$staging/packed" gpu-check
  mv "$staging/packed" "$archive"
  echo "Packed $(($(stat -c %s "$archive") / 1000000)) MB. There, unpack it and run gpu-check/tests/gpu-check."
}
