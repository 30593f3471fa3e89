package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.HALF;
import static io.kernelflux.tensor.Fixtures.SPINS;
import static io.kernelflux.tensor.Fixtures.assertClose;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.TRIVIAL;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import reactor.core.publisher.Mono;

@PropertyDefaults(tries = 30, shrinking = ShrinkingMode.OFF)
class NetworkTest extends DeviceProperties {
  /** A tensor, with the index of each leg. */
  private record Term(SymmetricTensor tensor, List<String> indices, boolean conjugated) {
    @Override
    public String toString() {
      return (conjugated ? "conj(%s)" : "%s").formatted(String.join(" ", indices));
    }
  }

  /** Up to four tensors, with traces, conjugates and parts that are not connected. */
  private record Drawn(List<Term> terms, List<String> open, int rows) {
    static Drawn from(Draw draw) {
      int count = 1 + draw.random.nextInt(4);
      List<List<Map.Entry<String, Space>>> legs =
          Stream.<List<Map.Entry<String, Space>>>generate(ArrayList::new).limit(count).toList();
      List<String> open = new ArrayList<>();
      for (int i = 0; i < count + 1; i++) {
        Space space = draw.space(count < 3 ? 2 : 1);
        legs.get(i % count).add(Map.entry("i" + i, space));
        if (open.size() < 3 && draw.random.nextInt(3) == 0) {
          open.add("i" + i);
        } else {
          legs.get(draw.random.nextInt(count)).add(Map.entry("i" + i, space.dual()));
        }
      }
      List<Term> terms = new ArrayList<>();
      for (List<Map.Entry<String, Space>> own : legs) {
        Collections.shuffle(own, draw.random);
        boolean conjugated = draw.random.nextInt(3) == 0;
        List<Space> spaces =
            own.stream().map(Map.Entry::getValue).map(s -> conjugated ? s.dual() : s).toList();
        terms.add(
            new Term(
                draw.tensor(spaces), own.stream().map(Map.Entry::getKey).toList(), conjugated));
      }
      Collections.shuffle(open, draw.random);
      return new Drawn(terms, open, draw.random.nextInt(open.size() + 1));
    }

    SymmetricTensor contract(Tensors tensors) {
      String notation =
          "%s -> %s; %s"
              .formatted(
                  terms.stream().map(Term::toString).collect(Collectors.joining(", ")),
                  String.join(" ", open.subList(0, rows)),
                  String.join(" ", open.subList(rows, open.size())));
      return await(
          tensors.apply(
              TensorOp.network(notation),
              terms.stream().map(Term::tensor).toArray(SymmetricTensor[]::new)));
    }
  }

  @Property(seed = "1", tries = 60)
  void bosonsContractAsTheirDenseArrays(@ForAll long seed) {
    Drawn network = Drawn.from(new Draw(seed, Draw.BOSONIC));
    DenseOracle sum = new DenseOracle(List.of(), new double[] {1, 0});
    List<String> indices = List.of();
    for (Term term : network.terms()) {
      List<String> twice = twice(term.indices());
      List<String> own = without(term.indices(), twice);
      List<String> joined = indices.stream().filter(own::contains).toList();
      List<Integer> order =
          new ArrayList<>(places(term.indices(), joined, without(own, joined), twice));
      twice.forEach(index -> order.add(term.indices().lastIndexOf(index)));
      DenseOracle next = DenseOracle.of(term.tensor()).permuted(order).traced(twice.size());
      sum =
          sum.permuted(places(indices, without(indices, joined), joined))
              .times(term.conjugated() ? next.conjugated() : next, joined.size());
      indices = without(Stream.concat(indices.stream(), own.stream()).toList(), joined);
    }

    sum.permuted(places(indices, network.open())).assertIs(network.contract(tensors));
  }

  /** Contractions of two tensors and traces are checked against dense arrays with their signs. */
  @Property(seed = "2", tries = 60)
  void fermionsContractAsOneTensorAfterAnother(@ForAll long seed) {
    Draw draw = new Draw(seed, Draw.FERMIONIC);
    Drawn network = Drawn.from(draw);
    SymmetricTensor sum = SymmetricTensor.identity(draw.symmetry, List.of(), FLOAT64);
    List<String> indices = List.of();
    for (Term term : network.terms()) {
      List<String> own = term.indices();
      List<String> joined = indices.stream().filter(own::contains).toList();
      List<String> all = without(Stream.concat(indices.stream(), own.stream()).toList(), joined);
      List<Integer> rest =
          IntStream.range(0, own.size())
              .filter(leg -> !joined.contains(own.get(leg)))
              .boxed()
              .toList();
      TensorOp contract =
          TensorOp.contract(
              places(indices, without(indices, joined)),
              places(indices, joined),
              places(own, joined),
              rest,
              IntStream.range(0, all.size()).boxed().toList(),
              legs());
      List<String> twice = twice(all);
      indices = without(all, twice);
      TensorOp trace =
          TensorOp.trace(
              places(all, twice),
              twice.stream().map(all::lastIndexOf).toList(),
              places(all, indices),
              legs());
      sum =
          apply(
              trace, apply(contract.withConjugated(false, term.conjugated()), sum, term.tensor()));
    }
    List<Integer> order = places(indices, network.open());

    assertClose(
        network.contract(tensors),
        apply(
            TensorOp.permute(
                order.subList(0, network.rows()), order.subList(network.rows(), order.size())),
            sum));
  }

  /** From left to right, the first product would have 10^10 elements. */
  @Example
  void aGoodOrderIsChosenOnceAndRunsAsOneJob() {
    Space wide = space(TRIVIAL, "0", 100_000);
    SymmetricTensor x =
        SymmetricTensor.random(TensorSpace.of(TRIVIAL, List.of(wide), List.of()), FLOAT64, 1);
    PlanCache cache = PlanCache.withLimit(1 << 24);
    Mono<SymmetricTensor> projected =
        tensors.withPlanCache(cache).apply(TensorOp.network("-1, conj(1), 1"), x, x, x);

    SymmetricTensor result = await(projected.then(projected));

    assertThat(cache.builds()).isOne();
    assertThat(result.get(7).re() / x.get(7).re())
        .isCloseTo(Math.pow(await(tensors.norm(x)), 2), within(1e-7));
  }

  @Example
  void aRingTooLongForTheExactSearchIsTheTraceOfAPower() {
    SymmetricTensor matrix =
        SymmetricTensor.fromBlocks(square(HALF, 1), Map.of("1/2", DenseArray.of(List.of(), 2)));
    String ring =
        IntStream.range(0, 30)
            .map(i -> 7 * i % 30)
            .mapToObj(i -> i + "; " + (i + 1) % 30)
            .collect(Collectors.joining(","));

    SymmetricTensor trace =
        apply(TensorOp.network(ring), nCopies(30, matrix).toArray(SymmetricTensor[]::new));

    assertThat(trace.get(0).re()).isCloseTo(2.0 * (1 << 30), within(1e-3));
  }

  @Example
  void aMistakeIsNamed() {
    SymmetricTensor t = SymmetricTensor.random(square(SPINS, 1), FLOAT64, 1);
    Map.of(
            "a b, b c", "\"a\" is on 1 of the tensors' legs and 0 of the result's",
            "a a, a c -> c", "\"a\" is on 3",
            "a b, b a -> c c", "\"c\" is on 0",
            "A[a b], b a", "\"A[a\" is not an index",
            "a b c, b c -> a", "Tensor 0 has the indices \"a b c\", but 1 legs in its codomain",
            "a; b, b a; ->", "Tensor 1 has the indices \"b a; \"",
            "a b, c b -> a c", "index \"b\"",
            "a b, b c, c a", "takes 3 tensors, but was given 2")
        .forEach(
            (notation, message) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> apply(TensorOp.network(notation), t, t))
                    .withMessageContaining(message));
  }

  private static List<String> twice(List<String> indices) {
    return indices.stream()
        .distinct()
        .filter(each -> Collections.frequency(indices, each) == 2)
        .toList();
  }

  private static List<String> without(List<String> indices, List<String> others) {
    return indices.stream().filter(each -> !others.contains(each)).toList();
  }

  @SafeVarargs
  private static List<Integer> places(List<String> indices, List<String>... wanted) {
    List<Integer> places = new ArrayList<>();
    for (List<String> some : wanted) {
      some.forEach(index -> places.add(indices.indexOf(index)));
    }
    return places;
  }

  private SymmetricTensor apply(TensorOp op, SymmetricTensor... operands) {
    return await(tensors.apply(op, operands));
  }
}
