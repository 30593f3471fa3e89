package io.kernelflux.cli.stabilizer;

import static io.kernelflux.cli.common.Blocking.await;

import io.kernelflux.Demand;
import io.kernelflux.Device;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.Validity;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * A command's one device, opened as late as possible so that its first tableau can choose it. It
 * owns the tableaux that it uploads.
 */
public final class TableauDevice implements AutoCloseable {
  private final OpenDevices devices = new OpenDevices();
  private final List<DeviceTableau> uploaded = new ArrayList<>();
  private final DeviceOption choice;
  private @Nullable Device device;

  public TableauDevice(DeviceOption choice) {
    this.choice = choice;
  }

  /** For a command whose work is more than its tableau's. */
  public Device openFor(Demand work) {
    return opened(() -> choice.openFor(work));
  }

  Device toRun(Circuit circuit) {
    return opened(
        () -> choice.open(limits -> Stabilizers.openDeviceFor(circuit, limits), Integer.MAX_VALUE));
  }

  DeviceTableau upload(Tableau tableau, CanonicalOptions options) {
    Device chosen =
        opened(
            () ->
                choice.open(
                    limits -> Stabilizers.openDeviceFor(tableau, options, limits),
                    ColdStart.usefulThreads(tableau)));
    ColdStart.loadVectorsIfTheyPay(tableau, chosen.info());
    DeviceTableau onDevice = await(Stabilizers.on(chosen).upload(tableau));
    uploaded.add(onDevice);
    return onDevice;
  }

  DeviceTableau upload(Tableau tableau) {
    return upload(tableau, CanonicalOptions.defaults());
  }

  /**
   * Gives the state in standard form, which the check and later eliminations find mostly done. The
   * tableau remembers that check, whose refusal here can name the file and the options.
   */
  public DeviceTableau uploadState(Tableau tableau, String name) {
    DeviceTableau state = upload(tableau);
    if (await(state.canonicalize().then(state.check())).isValid()) {
      return state;
    }
    // The same group has the same fault, but the message must number the rows as the file does.
    Validity fault = await(state.overwrite(tableau).then(state.check()));
    throw new IllegalArgumentException(name + ": " + fault.describe() + waysOut(tableau, fault));
  }

  /** What else rows that anticommute may have been meant as, in sentences that follow a blank. */
  static String waysOut(Tableau tableau, Validity fault) {
    if (fault.verdict() != Validity.Verdict.ANTICOMMUTING) {
      return "";
    }
    String half =
        " The matrix was read as [X|Z]. If it is one half of a CSS code, give the halves as --hx"
            + " and --hz.";
    return (tableau.mayBeHalfACode() ? half : "")
        + " For the gauge group of a subsystem code, use 'kernelflux stabilizer logicals"
        + " --subsystem'.";
  }

  @Override
  public void close() {
    try {
      devices.close();
    } finally {
      // The device has freed them. Had they become garbage before, it would have warned of a leak.
      Reference.reachabilityFence(uploaded);
    }
  }

  private Device opened(Supplier<Mono<Device>> opening) {
    if (device == null) {
      device = devices.open(opening.get());
    }
    return device;
  }
}
