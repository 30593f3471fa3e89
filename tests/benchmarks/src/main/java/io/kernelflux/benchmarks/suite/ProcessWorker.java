package io.kernelflux.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.benchmarks.workloads.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A worker in another process. One that dies or hangs is replaced at the next request. */
final class ProcessWorker implements Worker {
  /** Well above the minute or two that PoCL takes to compile its largest kernel. */
  private static final int PATIENCE_MINUTES = 10;

  private static final ObjectMapper JSON = new ObjectMapper();

  private final ProcessBuilder command;
  private @Nullable Process process;

  ProcessWorker(List<String> command, Path folder) {
    this.command =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
  }

  @Override
  public Slice time(String request, double seconds) {
    return JSON.convertValue(ask(seconds + " " + request), Slice.class);
  }

  @Override
  public void clear() {
    if (process != null && process.isAlive()) {
      ask(CLEAR);
    }
  }

  @Override
  public void close() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroyForcibly().onExit().join();
      process = null;
    }
  }

  private JsonNode ask(String line) {
    JsonNode answer;
    try {
      answer = JSON.readTree(exchange(line));
    } catch (IOException | CompletionException e) {
      close();
      throw new IllegalStateException("The worker gave no answer: " + e.getMessage(), e);
    }
    if (answer.has("error")) {
      throw new IllegalStateException(answer.get("error").asText());
    }
    return answer;
  }

  private String exchange(String line) throws IOException {
    if (process == null) {
      process = command.start();
    }
    process.outputWriter(UTF_8).append(line).append('\n').flush();
    // Drivers may print, too.
    Stream<String> answers =
        process.inputReader(UTF_8).lines().filter(each -> each.startsWith("{"));
    return CompletableFuture.supplyAsync(answers::findFirst)
        .orTimeout(PATIENCE_MINUTES, TimeUnit.MINUTES)
        .join()
        .orElseThrow(() -> new IOException("it ended."));
  }
}
