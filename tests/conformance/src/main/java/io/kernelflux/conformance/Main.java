package io.kernelflux.conformance;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;

import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the suite without Maven: on the device with the given id, or else on each kind. */
public final class Main {
  private Main() {}

  /** Exits with 0 if tests ran and none failed, with 1 otherwise, and with 2 on bad usage. */
  public static void main(String[] args) {
    if (args.length > 1 || (args.length == 1 && args[0].startsWith("-"))) {
      System.err.println("Usage: " + Main.class.getName() + " [jvm | opencl[:N] | cuda[:N]]");
      System.exit(2);
    }
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .configurationParameter("junit.jupiter.execution.timeout.default", "3m");
    if (args.length == 1) {
      System.setProperty(NamedDevice.PROPERTY, args[0]);
      request.selectors(selectClass(NamedDevice.class));
    } else {
      request
          .selectors(selectPackage(Main.class.getPackageName()))
          .filters(ClassNameFilter.includeClassNamePatterns(".*Conformance"));
    }
    Report report = new Report();
    LauncherFactory.create().execute(request.build(), report);
    System.exit(report.isSuccess() ? 0 : 1);
  }
}
