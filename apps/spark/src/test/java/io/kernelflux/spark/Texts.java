package io.kernelflux.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorSpace;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;

/** Values as the cells of a Dataset. */
final class Texts {
  private Texts() {}

  static byte[] bytes(Tableau tableau, TableauFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableauFiles.write(tableau, out, format).block();
    return out.toByteArray();
  }

  static String of(Tableau tableau) {
    return new String(bytes(tableau, TableauFormat.PAULI), UTF_8);
  }

  static String of(SymmetricTensor tensor) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TensorFiles.write(tensor, out).block();
    return out.toString(UTF_8);
  }

  static SymmetricTensor randomTensor(long seed) {
    Space leg = Space.of(Symmetry.SU2, Map.of("0", 2, "1/2", 1));
    TensorSpace space = TensorSpace.of(Symmetry.SU2, List.of(leg, leg), List.of(leg, leg));
    return SymmetricTensor.random(space, ScalarType.values()[0], seed);
  }
}
