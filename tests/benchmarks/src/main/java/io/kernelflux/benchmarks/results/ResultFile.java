package io.kernelflux.benchmarks.results;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The raw results of each section, as JSON with a line for each series. */
public final class ResultFile {
  private static final ObjectMapper COMPACT = new ObjectMapper();
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(new SimpleModule().addSerializer(Series.class, new OnOneLine()));

  private ResultFile() {}

  /** A file that does not exist has no sections. */
  public static Map<String, Measured> read(Path file) throws IOException {
    if (!Files.exists(file)) {
      return new TreeMap<>();
    }
    try {
      return JSON.readValue(file.toFile(), new TypeReference<TreeMap<String, Measured>>() {});
    } catch (IOException e) {
      throw new IOException(
          file + " does not hold results. Restore or delete it. " + e.getMessage(), e);
    }
  }

  public static void write(Map<String, Measured> sections, Path file) throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    Files.writeString(
        file, JSON.writerWithDefaultPrettyPrinter().writeValueAsString(sections) + "\n");
  }

  private static final class OnOneLine extends JsonSerializer<Series> {
    @Override
    public void serialize(Series series, JsonGenerator out, SerializerProvider provider)
        throws IOException {
      out.writeRawValue(COMPACT.writeValueAsString(series));
    }
  }
}
