package io.kernelflux.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.cli.workloads.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times the {@link Catalog}'s workloads, in this process. */
public final class JavaWorker implements Worker {
  /** Enough for a median, and little to send. */
  private static final int MOST_SAMPLES = 2_000;

  private final Catalog catalog = new Catalog();

  /** Serves {@link Worker}'s protocol until the input ends. */
  public static void main(String[] args) throws IOException {
    ObjectMapper json = new ObjectMapper();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (JavaWorker worker = new JavaWorker()) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        System.out.println(json.writeValueAsString(worker.answer(line)));
      }
    }
  }

  @Override
  public Slice time(String request, double seconds) {
    Workload workload = catalog.get(request);
    List<Double> millis = new ArrayList<>();
    long began = System.nanoTime();
    do {
      millis.add(workload.millis());
    } while (System.nanoTime() - began < seconds * 1e9);
    return new Slice(
        millis.subList(Math.max(0, millis.size() - MOST_SAMPLES), millis.size()), workload.facts());
  }

  @Override
  public void clear() {
    catalog.clear();
  }

  @Override
  public void close() {
    catalog.close();
  }

  private Object answer(String line) {
    try {
      if (line.equals(CLEAR)) {
        clear();
        System.gc(); // Now, and not during the next trial.
        return Map.of();
      }
      String[] parts = line.split(" ", 2);
      return time(parts[1], Double.parseDouble(parts[0]));
    } catch (RuntimeException | OutOfMemoryError failure) {
      return Map.of("error", failure.toString());
    }
  }
}
