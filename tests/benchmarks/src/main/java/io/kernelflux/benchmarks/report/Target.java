package io.kernelflux.benchmarks.report;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A bound that each of some figures must keep. A figure that was not measured is NaN. */
public record Target(String subject, boolean isUpper, double bound, List<Double> figures) {
  /** One miss decides, even if other figures were not measured. */
  public enum Verdict {
    MET("met"),
    MISSED("**missed**"),
    NOT_MEASURED("not measured");

    final String markdown;

    Verdict(String markdown) {
      this.markdown = markdown;
    }
  }

  public Verdict verdict() {
    if (figures.stream().anyMatch(figure -> isUpper ? figure > bound : figure < bound)) {
      return Verdict.MISSED;
    }
    return figures.isEmpty() || figures.contains(Double.NaN) ? Verdict.NOT_MEASURED : Verdict.MET;
  }

  List<String> cells() {
    return List.of(
        subject,
        (isUpper ? "≤ " : "≥ ") + Numbers.rounded(bound),
        figures.stream().allMatch(figure -> figure.isNaN())
            ? ""
            : figures.stream().map(Numbers::rounded).collect(joining("; ")),
        verdict().markdown);
  }
}
