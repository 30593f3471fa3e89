package io.kernelflux.conformance;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.Devices;
import java.util.regex.Pattern;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the suite without Maven: on the device with the given id, or else on each kind. */
public final class Main {
  private Main() {}

  /** Exits with 0 if tests ran and none failed, with 1 otherwise, and with 2 on bad usage. */
  public static void main(String[] args) {
    if (args.length > 2 || (args.length > 0 && args[0].startsWith("-"))) {
      System.err.println(
          "Usage: " + Main.class.getName() + " [jvm | opencl[:N] | cuda[:N] [TEST-PATTERN]]");
      System.exit(2);
    }
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .configurationParameter("junit.jupiter.execution.timeout.default", "3m");
    if (args.length == 2) {
      request.filters(namedLike(Pattern.compile(args[1])));
    }
    if (args.length > 0) {
      requirePresent(args[0]);
      System.setProperty(NamedDevice.PROPERTY, args[0]);
      request.selectors(selectClass(NamedDevice.class));
    } else {
      // Listed, since scanning a jar needs a module that a small runtime may lack.
      request.selectors(
          selectClass(JvmConformance.class),
          selectClass(OneThreadJvmConformance.class),
          selectClass(OpenClConformance.class),
          selectClass(CudaConformance.class));
    }
    Report report = new Report();
    LauncherFactory.create().execute(request.build(), report);
    System.exit(report.isSuccess() ? 0 : 1);
  }

  private static PostDiscoveryFilter namedLike(Pattern name) {
    return test -> FilterResult.includedIf(name.matcher(test.getLegacyReportingName()).find());
  }

  /** Says once what every test would say. */
  private static void requirePresent(String id) {
    try {
      Device device = Waits.await(Devices.open(id));
      System.out.println("Testing " + device.info().id() + ": " + device.info().name());
      Waits.finish(device.close());
    } catch (DeviceException | IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }
}
