package io.kernelflux.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/**
 * A folder that looks like a checkout: it has the examples, and a launcher for the built classes.
 */
final class Sandbox {
  private static final String LAUNCHER =
      """
      #!/bin/sh
      exec "$JAVA_HOME/bin/java" --enable-native-access=ALL-UNNAMED -XX:TieredStopAtLevel=1 -XX:+UseSerialGC $JAVA_OPTS io.kernelflux.cli.Main "$@"
      """;

  private final Path folder;

  Sandbox(Path folder) throws IOException {
    this.folder = folder;
    Files.createSymbolicLink(folder.resolve("examples"), Manual.ROOT.resolve("examples"));
    Path launcher = Files.writeString(folder.resolve("kernelflux"), LAUNCHER);
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
  }

  /** Returns all that the commands print. Each of them must succeed. */
  String run(String commands) throws IOException, InterruptedException {
    Path log = folder.resolve(".log");
    ProcessBuilder shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", commands);
    shell
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME",
                System.getProperty("java.home"),
                "CLASSPATH",
                System.getProperty("java.class.path")));
    Process process =
        shell
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      int status = process.waitFor();
      String output = new String(Files.readAllBytes(log), UTF_8);
      assertThat(status).as(output).isZero();
      return output;
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }
}
