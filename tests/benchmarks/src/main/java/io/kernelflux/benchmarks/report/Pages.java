package io.kernelflux.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Puts a report's blocks between the markers of the pages, and leaves their prose alone. */
public final class Pages {
  private Pages() {}

  /**
   * Reads the pages of one checkout, and writes them and the plots to the same places in another.
   */
  public static void write(Report report, Path from, Path to) throws IOException {
    Map<String, String> blocks = new HashMap<>(report.blocks());
    Map<String, String> headline =
        Map.of(Report.HEADLINE, requireNonNull(blocks.remove(Report.HEADLINE)));
    Map<String, String> files = new HashMap<>();
    files.put("README.md", filled(from.resolve("README.md"), headline));
    files.put("docs/performance.md", filled(from.resolve("docs/performance.md"), blocks));
    Files.createDirectories(to.resolve("docs/images"));
    for (Map.Entry<String, Plot> image : report.images().entrySet()) {
      Files.write(to.resolve("docs/" + image.getKey()), image.getValue().draw().canvas().toPng());
    }
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(to.resolve(file.getKey()), file.getValue());
    }
  }

  static String filled(Path page, Map<String, String> blocks) throws IOException {
    StringBuilder text = new StringBuilder(Files.readString(page));
    for (Map.Entry<String, String> block : blocks.entrySet()) {
      String begin = "<!-- generated: " + block.getKey() + " -->";
      String end = "<!-- end: " + block.getKey() + " -->";
      int from = text.indexOf(begin);
      int to = text.indexOf(end, from);
      if (from < 0 || to < 0) {
        throw new IOException(page + " needs the line " + begin + ", and after it " + end + ".");
      }
      text.replace(from + begin.length(), to, "\n\n" + block.getValue() + "\n\n");
    }
    return text.toString();
  }
}
