package consumer;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.Map;

/** Prints the standard form of the five-qubit code, once for each device that is named. */
public final class Main {
  private Main() {}

  public static void main(String[] ids) {
    Tableau code = Tableau.parse("XZZX_ _XZZX X_XZZ ZX_XZ");
    for (String id : ids) {
      Device device = Devices.open(id).block();
      try {
        System.out.println(Stabilizers.on(device).canonicalize(code).block().tableau());
        differentiate(device);
      } finally {
        device.close().block();
      }
    }
  }

  /** Needs libraries and kernels that canonicalizing does not. */
  private static void differentiate(Device device) {
    Field x = Field.atVertices(Mesh.line(1, 3), (px, py, pz) -> px);
    double dx = Dec.on(device).evaluate("d(x)", Map.of("x", x)).block().get(0);
    if (dx != 3) {
      throw new AssertionError("dx is " + dx + " on a segment of length 3.");
    }
  }
}
