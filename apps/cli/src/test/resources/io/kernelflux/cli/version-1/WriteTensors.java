import io.kernelflux.tensor.*;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.IntStream;

/** Writes a tensor of each symmetry and scalar type, as VersionOneFilesTest describes them. */
public class WriteTensors {
  public static void main(String[] args) {
    String[][] symmetries = {
      {"Trivial", "0", "0"},
      {"Z2", "0", "1"},
      {"Z5", "0", "3"},
      {"U1", "0", "-1/2"},
      {"SU2", "0", "1/2"},
      {"fZ2", "0", "1"},
      {"Fibonacci", "I", "tau"},
      {"Ising", "psi", "sigma"},
      {"fZ2 x U1 x SU2", "0,0,0", "1,-1,1/2"}
    };
    double[] special = {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e-40};
    for (String[] each : symmetries) {
      Symmetry symmetry = Symmetry.parse(each[0]);
      Map<String, Integer> sectors = new HashMap<>(Map.of(each[1], 1));
      sectors.put(each[2], 2);
      Space leg = Space.of(symmetry, sectors);
      TensorSpace space = TensorSpace.of(symmetry, List.of(leg, leg.dual()), List.of(leg));
      for (ScalarType type : ScalarType.values()) {
        double[] data =
            IntStream.range(0, space.size() * (type.isComplex() ? 2 : 1))
                .mapToDouble(i -> i < special.length ? special[i] : (i - 6) / 7.0)
                .toArray();
        for (String extension : List.of(".json", ".npz")) {
          String name = each[0].replace(" ", "") + "-" + type.name() + extension;
          TensorFiles.write(SymmetricTensor.of(space, type, data), Path.of("tensors", name))
              .block();
        }
      }
    }
  }
}
