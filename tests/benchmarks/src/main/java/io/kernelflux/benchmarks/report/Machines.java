package io.kernelflux.benchmarks.report;

import io.kernelflux.benchmarks.results.Machine;
import io.kernelflux.benchmarks.results.Measured;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Says where and when each section ran, and what was absent or failed. */
public final class Machines {
  private static final String BLOCK = "machine";

  private Machines() {}

  public static void describe(Map<String, Measured> sections, Report report) {
    report.add(BLOCK, "");
    Map<Machine, Map<String, List<String>>> runs = new LinkedHashMap<>();
    sections.forEach(
        (name, measured) ->
            runs.computeIfAbsent(measured.machine(), unused -> new TreeMap<>())
                .computeIfAbsent(measured.date(), unused -> new ArrayList<>())
                .add("`" + name + "`"));
    runs.forEach((machine, dates) -> report.add(BLOCK, table(machine, dates)));

    Table failures =
        new Table("These **failed**, and count as not measured:", "Section", "Workload", "Cause");
    sections.forEach(
        (name, measured) ->
            measured.failures().forEach((what, cause) -> failures.row(name, what, cause)));
    report.add(BLOCK, failures);
    if (sections.values().stream().anyMatch(Measured::quick)) {
      report.add(
          BLOCK,
          "**This is a quick run. Sizes were shrunk, so no figure or verdict means anything.**");
    }
  }

  private static Table table(Machine machine, Map<String, List<String>> sectionsByDate) {
    Table table =
        new Table("", "Processor", machine.processor() + ", " + machine.cores() + " cores");
    machine.present().forEach(table::row);
    machine.missing().forEach((what, remedy) -> table.row(what, "**Missing.** " + remedy));
    sectionsByDate.forEach(
        (date, names) -> table.row("Measured on " + date, String.join(", ", names)));
    return table;
  }
}
