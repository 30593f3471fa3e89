package io.kernelflux.benchmarks.report;

import io.kernelflux.benchmarks.results.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Collects what the sections have to say: blocks of Markdown, plots, and the shared tables. */
public final class Report {
  /** The block of the README. All others are in the performance page. */
  public static final String HEADLINE = "headline";

  private final Map<String, StringJoiner> blocks = new LinkedHashMap<>();
  private final Map<String, Plot> images = new LinkedHashMap<>();
  private final List<Target> targets = new ArrayList<>();
  private final Table limits =
      new Table("", "Kernel", "Device", "Reached", "Limit", "Unit", "% of the limit");
  private final BarPlot peerPlot =
      new BarPlot("Times as fast as the peer, on one thread of the JVM device");

  public void add(String block, String paragraph) {
    StringJoiner paragraphs =
        blocks.computeIfAbsent(
            block, unused -> new StringJoiner("\n\n").setEmptyValue("Not measured."));
    if (!paragraph.isEmpty()) {
      paragraphs.add(paragraph);
    }
  }

  public void add(String block, Table table) {
    add(block, table.markdown());
  }

  /** A plot of nothing is left out. */
  public void add(String block, Plot plot) {
    if (!plot.isEmpty()) {
      String file = "images/performance-" + block + ".png";
      images.put(file, plot);
      add(block, "![" + plot.title() + "](" + file + ")");
    }
  }

  /**
   * A sentence for the README, with {@code %s} for each figure. It is left out if one is absent.
   */
  public void headline(String sentence, List<Double> figures) {
    if (figures.stream().allMatch(Double::isFinite)) {
      add(HEADLINE, sentence.formatted(figures.stream().map(Numbers::rounded).toArray()));
    }
  }

  public void atMost(String subject, double bound, List<Double> figures) {
    targets.add(new Target(subject, true, bound, figures));
  }

  public void atLeast(String subject, double bound, List<Double> figures) {
    targets.add(new Target(subject, false, bound, figures));
  }

  /** Both series are of one trial, and ours is of one thread. */
  public void againstPeer(String work, Series ours, String peer, Series theirs) {
    peerPlot.add(work, peer, theirs.over(ours));
  }

  public void againstLimit(
      String kernel, String device, double reached, double fraction, String unit) {
    if (!Double.isNaN(fraction)) {
      limits.row(kernel, device, reached, reached / fraction, unit, 100 * fraction);
    }
  }

  /** Adds the blocks to which all sections contribute. Call it once, after them. */
  public void finish() {
    Table verdicts = new Table(tally(), "Target", "Bound", "Measured", "");
    targets.forEach(target -> verdicts.row(target.cells()));
    add("targets", verdicts);
    add("peers", peerPlot);
    add("limits", limits);
  }

  public List<Target> targets() {
    return List.copyOf(targets);
  }

  public String tally() {
    return "%d met, %d missed and %d not measured."
        .formatted(
            count(Target.Verdict.MET),
            count(Target.Verdict.MISSED),
            count(Target.Verdict.NOT_MEASURED));
  }

  Map<String, String> blocks() {
    return blocks.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, block -> block.getValue().toString()));
  }

  Map<String, Plot> images() {
    return images;
  }

  private long count(Target.Verdict verdict) {
    return targets.stream().filter(target -> target.verdict() == verdict).count();
  }
}
