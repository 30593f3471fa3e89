package io.kernelflux.tensor;

import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static io.kernelflux.tensor.ScalarType.FLOAT64;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random spaces, tensors and leg orders, from one seed. */
final class Draw {
  static final List<Symmetry> BOSONIC =
      Stream.of("Trivial", "Z3", "U1", "SU2", "U1 x SU2", "SU2 x Z2 x SU2")
          .map(Symmetry::parse)
          .toList();
  static final List<Symmetry> FERMIONIC =
      Stream.of("fZ2", "fZ2 x U1 x SU2", "fZ2 x fZ2").map(Symmetry::parse).toList();
  static final List<Symmetry> ANYONIC =
      Stream.of("Fibonacci", "Ising", "Ising x Z3 x Fibonacci", "Semion x SU2")
          .map(name -> Symmetry.parse(name, new Semion()))
          .toList();

  /** Lists of legs for a codomain and a domain. */
  record Order(List<Integer> codomain, List<Integer> domain) {
    List<Integer> all() {
      return Stream.concat(codomain.stream(), domain.stream()).toList();
    }
  }

  final Random random;
  final Symmetry symmetry;

  @SafeVarargs
  Draw(long seed, List<Symmetry>... kinds) {
    random = new Random(seed);
    List<Symmetry> kind = kinds[random.nextInt(kinds.length)];
    symmetry = kind.get(random.nextInt(kind.size()));
  }

  /** The unit and up to two other sectors, so that most tensors have blocks. */
  Space space(int maxDegeneracy) {
    Map<String, Integer> degeneracies = new HashMap<>();
    for (int count = 0; count < 3; count++) {
      List<String> labels = new ArrayList<>();
      for (FusionRules rules : symmetry.factors()) {
        int sectors =
            switch (rules.name()) {
              case "Trivial" -> 1;
              case "Z3", "U1", "Ising" -> 3;
              case "SU2" -> symmetry.factors().size() == 1 ? 4 : 2;
              default -> 2;
            };
        labels.add(rules.label(count == 0 ? 0 : random.nextInt(sectors)));
      }
      degeneracies.put(String.join(",", labels), 1 + random.nextInt(maxDegeneracy));
    }
    Space space = Space.of(symmetry, degeneracies);
    return random.nextBoolean() ? space.dual() : space;
  }

  /** The fewer its legs, the larger its degeneracies. */
  SymmetricTensor tensor(int maxRank) {
    int rank = random.nextInt(maxRank + 1);
    int maxDegeneracy = List.of(1, 70, 45, 7, 2, 1, 1).get(rank);
    return tensor(Stream.generate(() -> space(maxDegeneracy)).limit(rank).toList());
  }

  /** A tensor with these legs, of which any number stand in the codomain. */
  SymmetricTensor tensor(List<Space> legs) {
    int rows = random.nextInt(legs.size() + 1);
    List<Space> domain = legs.stream().skip(rows).map(Space::dual).toList();
    return tensor(TensorSpace.of(symmetry, legs.subList(0, rows), domain));
  }

  SymmetricTensor tensor(TensorSpace space) {
    return SymmetricTensor.random(
        space, random.nextBoolean() ? FLOAT64 : COMPLEX128, random.nextLong());
  }

  List<Integer> shuffled(int count) {
    List<Integer> legs = new ArrayList<>(IntStream.range(0, count).boxed().toList());
    Collections.shuffle(legs, random);
    return legs;
  }

  Order split(List<Integer> legs) {
    int rows = random.nextInt(legs.size() + 1);
    return new Order(legs.subList(0, rows), legs.subList(rows, legs.size()));
  }

  /** An order that a transpose can reach. */
  Order turn(TensorSpace space) {
    List<Integer> ring = new ArrayList<>(IntStream.range(0, space.rank()).boxed().toList());
    Collections.reverse(ring.subList(space.codomain().size(), ring.size()));
    Collections.rotate(ring, random.nextInt(7));
    Order order = split(ring);
    Collections.reverse(order.domain());
    return order;
  }
}
